//! A remedy's action, as the one who asked would carry it out.

use std::error::Error;
use std::path::Path;
use std::{fmt, io};

use hapi_defs::{Action, Remedy};

use crate::{CommandLine, Shell};

/// Who reads the advice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Audience {
    /// Someone who has just run a command, and is still in the same folder.
    #[default]
    Terminal,
    /// Someone in kbot's own shell.
    Shell,
    /// Someone at a browser.
    Studio,
    /// An assistant that calls MCP tools.
    Assistant,
}

/// How kbot was started, which an advised command has to repeat to see the same game.
#[derive(Clone, Debug, Default)]
pub struct Invocation {
    /// The game folder or context, and the mount options.
    pub game: CommandLine,
    /// The options that every command takes.
    pub global: CommandLine,
}

/// Puts actions into words.
#[derive(Clone, Debug, Default)]
pub struct Advisor {
    /// Who reads them.
    pub audience: Audience,
    /// What the reader is looking at.
    pub invocation: Invocation,
}

/// How to carry out an action. It displays as the instruction, then the text.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Step {
    /// What to do. It is empty where a command speaks for itself.
    pub instruction: &'static str,
    /// What to type, exactly.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

/// What an action asks of kbot.
enum Request {
    /// A whole command.
    Run(CommandLine),
    /// The same job again, with a further option.
    Retry(CommandLine),
    /// An option that holds for as long as kbot runs.
    Restart(CommandLine),
    /// An option for a check of a game folder that only the user knows.
    CheckGame(CommandLine),
    /// Another game folder, which only the user knows.
    NameFolder,
    /// The same tool call again, with this argument set.
    Set(&'static str),
}

impl Advisor {
    /// How to carry out the action of `remedy`, if it has one.
    pub fn step<A: Clone + Into<Action>>(&self, remedy: &hapi_archive::Remedy<A>) -> Option<Step> {
        let (instruction, line) = self.instruct(self.request(&remedy.action.clone()?.into()));
        let is_elsewhere = matches!(self.audience, Audience::Studio | Audience::Assistant);
        let line = if is_elsewhere { line.anchored() } else { line };
        Some(match line.spell(Shell::of_user()) {
            text @ Some(_) => Step { instruction, text },
            None => Step {
                instruction: "No command can be shown, since a name in it cannot be typed safely. \
                              Rename that file or folder first.",
                text: None,
            },
        })
    }

    /// The one table of actions. A new action is a new row.
    fn request(&self, action: &Action) -> Request {
        use Request::{CheckGame, NameFolder, Restart, Retry, Run, Set};
        use hapi_archive::Action::{Convert, FollowLinks, Overwrite, RaiseLimit, Repair};
        use hapi_vfs::Action::{Archive, UseProfile};

        let (line, is_assistant) = (CommandLine::default(), self.audience == Audience::Assistant);
        match action {
            // A fix for other mods than those installed must not go into the game folder.
            Action::Fix if self.is_hypothetical() => Run(self.mount("fix").word("--dry-run")),
            Action::Fix => Run(self.mount("fix")),
            Action::Lift { unit, new_name, from, target } => {
                let Invocation { game, global } = &self.invocation;
                let line =
                    CommandLine::of("kbot mount lift unit").word(unit).option("--as", new_name);
                let line = line.option("--from", from).word("-t").path(target);
                Run(line.then(&game.clone().with_operand_as("-C")).then(global))
            }
            Action::LiftIncomplete if is_assistant => Set("incomplete"),
            Action::LiftIncomplete => Retry(line.word("--incomplete")),
            Action::LiftAs { .. } if is_assistant => Set("as"),
            Action::LiftAs { new_name } => Retry(line.option("--as", new_name)),
            Action::NameGameFolder => NameFolder,
            Action::CheckWithGame { addition } => {
                CheckGame(line.word("--with").path(addition).anchored())
            }
            // The server has no such option.
            Action::Mount(UseProfile { profile }) if is_assistant => {
                Run(self.mount("check").option("--profile", profile))
            }
            Action::Mount(UseProfile { profile }) => Restart(line.option("--profile", profile)),
            Action::Mount(Archive(action)) => match action {
                Repair { archive } => Run(self.repack(archive, archive)),
                Convert { archive, target } => {
                    Run(self.repack(archive, target).option("--format", "v1"))
                }
                RaiseLimit { limit, to } => {
                    Restart(line.option("--limit", format!("{limit}={to}")))
                }
                FollowLinks => Retry(line.word("--follow-links")),
                Overwrite if is_assistant => Set("overwrite"),
                Overwrite => Retry(line.word("--force")),
            },
        }
    }

    fn instruct(&self, request: Request) -> (&'static str, CommandLine) {
        use Audience::{Assistant, Shell, Studio, Terminal};

        let is_repeat =
            |line: &CommandLine| line.has("--profile") && self.invocation.game.has("--profile");
        match (request, self.audience) {
            (Request::Run(line), Terminal) => ("", line),
            (Request::Run(line), Shell) => ("outside this shell, run", line),
            (Request::Run(line), Studio | Assistant) => ("In a terminal, run", line),
            (Request::Retry(line), Terminal | Shell) => ("add", line),
            (Request::Retry(line), Studio | Assistant) => ("Use kbot in a terminal, with", line),
            (Request::Restart(line), Terminal) if is_repeat(&line) => ("change to", line),
            (Request::Restart(line), Terminal) => ("add", line),
            (Request::Restart(line), Shell) => ("start the shell again with", line),
            (Request::Restart(line), Studio) => ("Start the studio again with", line),
            (Request::Restart(line), Assistant) => ("Have the server started again with", line),
            (Request::CheckGame(line), Terminal | Shell) => {
                ("name your game folder in its place, and add", line)
            }
            (Request::CheckGame(line), Studio) => {
                ("Open the studio on your game folder, with", line)
            }
            (Request::CheckGame(line), Assistant) => {
                ("In a terminal, run kbot mount check on the game folder, with", line)
            }
            (Request::NameFolder, Assistant) => (
                "Have the server started again, with the folder after",
                CommandLine::of("--game-data"),
            ),
            (Request::NameFolder, _) => ("start kbot with the folder after", CommandLine::of("-C")),
            (Request::Set(name), _) => ("Call the tool again, and set", CommandLine::of(name)),
        }
    }

    /// `kbot mount COMMAND`, for the game that the reader is looking at.
    fn mount(&self, command: &'static str) -> CommandLine {
        let Invocation { game, global } = &self.invocation;
        CommandLine::of("kbot mount").word(command).then(game).then(global)
    }

    fn repack(&self, archive: &Path, target: &Path) -> CommandLine {
        let line = CommandLine::of("kbot hpi repack").path(archive).word("-t").path(target);
        line.then(&self.invocation.global)
    }

    fn is_hypothetical(&self) -> bool {
        self.invocation.game.has("--with") || self.invocation.game.has("--without")
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.text.as_deref().unwrap_or_default();
        let space = if self.instruction.is_empty() || text.is_empty() { "" } else { " " };
        write!(f, "{}{space}{text}", self.instruction)
    }
}

/// The remedy of an error from any of the libraries, even inside an [`io::Error`].
pub fn remedy_of(error: &(dyn Error + 'static)) -> Option<Remedy> {
    if let Some(error) = error.downcast_ref::<io::Error>() {
        remedy_of(error.get_ref()?)
    } else if let Some(error) = error.downcast_ref::<hapi_archive::Error>() {
        Some(error.remedy()?.widen())
    } else if let Some(error) = error.downcast_ref::<hapi_vfs::Error>() {
        Some(error.remedy()?.widen())
    } else {
        error.downcast_ref::<hapi_defs::Error>()?.remedy()
    }
}
