// The studio in a real browser. Run by .ci/checks/browser, as: node walk.cjs KBOT CHROMIUM DEMO

const assert = require("node:assert/strict");
const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const readline = require("node:readline");
const { after, before, test } = require("node:test");
const { chromium } = require("playwright-core");

const [kbot, executablePath, demo] = process.argv.slice(2);
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "kbot-studio-"));
const game = path.join(scratch, "game");
const workspace = path.join(scratch, "my-mod");
const MARKUP = "<script>document.title = 'ran'</script>";
const QUIET = ["gpu", "quic", "background-networking", "component-update", "sync"];
let studio, browser, home;

before(async () => {
  fs.cpSync(demo, game, { recursive: true });
  fs.writeFileSync(path.join(game, "page.html"), MARKUP);
  fs.mkdirSync(path.join(workspace, "docs"), { recursive: true });
  fs.writeFileSync(path.join(workspace, "docs", "my-mod.txt"), "exported");

  const args = ["studio", game, "--port", "0", "--workspace", workspace];
  studio = spawn(kbot, args, { stdio: ["ignore", "pipe", "inherit"] });
  const lines = readline.createInterface(studio.stdout);
  [home] = await once(lines, "line", { signal: AbortSignal.timeout(30_000) });
  browser = await chromium.launch({ executablePath, args: QUIET.map((name) => `--disable-${name}`) });
});

after(async () => {
  studio?.kill();
  await browser?.close();
  fs.rmSync(scratch, { recursive: true, force: true });
});

/** A test that starts at Home, and fails on anything that the browser blocks or cannot load. */
function visit(name, steps, expected = []) {
  test(name, async () => {
    const page = await browser.newPage();
    const faults = [];
    page.on("console", (message) => faults.push(message.text()));
    page.on("request", (request) => {
      if (/^http/.test(request.url()) && !request.url().startsWith(home)) faults.push(request.url());
    });
    await page.goto(home);
    await steps(page);
    await page.close();
    assert.deepEqual(faults.filter((fault) => !expected.some((pattern) => pattern.test(fault))), []);
  });
}

const follow = (page, name) => page.getByRole("link", { name }).first().click();
const sees = (page, text) => page.getByText(text).first().waitFor();

async function search(page, text) {
  await page.getByRole("searchbox", { name: "Search files" }).fill(text);
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "Search" }).waitFor();
}

visit("from Home to a skipped archive, a search, Layering, and a mod that mounts", async (page) => {
  await follow(page.locator("#skipped"), "Gunship.ufo");
  await sees(page, "does not mount it");

  await search(page, "armlark");
  await follow(page, /ARMLARK\.fbi/);
  await follow(page, /^Layering/);
  await sees(page, "Wins because every .ufo comes before any .hpi.");
  await sees(page.locator(".diff .added"), "MaxDamage");

  await follow(page, "Export mod");
  const [download] = await Promise.all([page.waitForEvent("download"), follow(page, /^Download/)]);
  assert.equal(download.suggestedFilename(), "my-mod.ufo");
  await download.saveAs(path.join(game, "my-mod.ufo"));

  const read = execFileSync(kbot, ["mount", "cat", "docs/my-mod.txt", "-C", game]);
  assert.equal(read.toString(), "exported");
  await follow(page, "Home");
  await sees(page.locator("#stack"), "my-mod.ufo");
});

visit("the picture and the sound decode", async (page) => {
  await page.goto(`${home}file?path=bitmaps/title.pcx`);
  assert.ok(await page.locator("figure img").evaluate((picture) => picture.naturalWidth > 0));
  await page.goto(`${home}file?path=sounds/ready.wav`);
  await page.mouse.click(1, 1);
  const duration = page.locator("audio").evaluate((sound) => sound.play().then(() => sound.duration));
  assert.ok((await duration) > 0);
});

/** Waits until every picture of the page has been drawn, the lazy ones too. */
async function drawn(page, atLeast) {
  const decode = (pictures) =>
    Promise.all(pictures.map((picture) => ((picture.loading = "eager"), picture.decode())));
  const pictures = await page.locator("main img").evaluateAll(decode);
  assert.ok(pictures.length >= atLeast, `${page.url()} has ${pictures.length} pictures`);
}

visit("from the units to a builder, a button of its pages, a weapon and its user", async (page) => {
  await follow(page, "Units");
  await drawn(page, 12);
  await follow(page.getByRole("navigation", { name: "Sort by" }), "Metal");
  await page.getByRole("searchbox", { name: "Search units" }).fill("cor");
  await page.keyboard.press("Enter");
  await page.waitForURL(/q=cor/);
  await page.locator(".exhibit").first().click();
  await page.getByRole("heading", { name: "Commander CORCOM" }).waitFor();
  await drawn(page, 2);

  await page.locator("#menu a:has(.clash)").click();
  await page.getByRole("heading", { name: "Skate CORSKATE" }).waitFor();
  await follow(page.locator("#users"), "CORCOM");
  await follow(page.locator("#weapons"), "Light Laser");
  await sees(page.locator("#users"), "ARMLARK");
});

visit("a unit downloads as an archive, and one that lacks something asks first", async (page) => {
  await page.goto(`${home}definitions?name=corboar`);
  await follow(page, "Download as .ufo");
  await sees(page, "bigscrap.3do");
  const [download] = await Promise.all([page.waitForEvent("download"), follow(page, "Download it anyway")]);
  const archive = path.join(scratch, download.suggestedFilename());
  await download.saveAs(archive);
  assert.match(execFileSync(kbot, ["hpi", "list", archive]).toString(), /corboar\.fbi/i);
}, [/status of 422/]);

visit("from the feature palette to a map that uses one", async (page) => {
  await follow(page, "Features");
  await drawn(page, 30);
  await follow(page.getByRole("navigation", { name: "Filters" }), "trees");
  await follow(page, "Pine");
  await follow(page.locator("#users"), "Twin Shores");
  await sees(page.locator("#features"), "Birch");
  await drawn(page, 5);
  await follow(page, "Maps");
  await drawn(page, 3);
});

visit("sprites move, and models, terrain and two copies side by side are drawn", async (page) => {
  await page.goto(`${home}file?path=anims/fx.gaf`);
  await drawn(page, 10);
  await page.reload();
  const [sprite, looks] = [page.locator(".sprites img").first(), new Set()];
  for (let tries = 0; looks.size < 2 && tries < 50; tries++) looks.add((await sprite.screenshot()).join());
  assert.equal(looks.size, 2);

  for (const file of ["objects3d/armcom.3do", "maps/Twin Shores.tnt"]) {
    await page.goto(`${home}file?path=${file}`);
    await drawn(page, 2);
  }
  fs.mkdirSync(path.join(game, "anims"));
  fs.writeFileSync(path.join(game, "anims", "cars.gaf"), execFileSync(kbot, ["mount", "cat", "anims/trees.gaf", "-C", game]));
  await page.goto(`${home}file?path=anims/cars.gaf&view=layering`);
  await drawn(page, 2);
  const [left, right] = await Promise.all([0, 1].map((index) => page.locator(".compared > figure").nth(index).boundingBox()));
  assert.ok(left.y === right.y && left.x < right.x);
});

visit("a member that is HTML is shown as text", async (page) => {
  await search(page, "*.html");
  await follow(page, "page.html");
  await sees(page, MARKUP);
  assert.equal(await page.title(), "page.html · kbot studio");
});

visit("long names keep every table inside its card", async (page) => {
  const name = "long_".repeat(18);
  const folder = path.join(scratch, "long");
  fs.mkdirSync(path.join(folder, "weapons"), { recursive: true });
  fs.writeFileSync(path.join(folder, "weapons", `${name}.tdf`), `[${name}] { ID=77; name=${name}; }`);
  for (const first of "ab") execFileSync(kbot, ["hpi", "pack", folder, "-t", path.join(game, `${first}${name}.ufo`)]);

  await page.setViewportSize({ width: 1280, height: 800 });
  const weapons = ["", "&layout=sources", `&name=${name}`].map((query) => `definitions?kind=weapons${query}`);
  for (const address of ["", `archive?name=b${name}.ufo`, "files?q=long", "problems", ...weapons]) {
    await page.goto(home + address);
    const fits = (parts) => parts.every((part) => part.scrollWidth <= part.clientWidth);
    assert.ok(await page.locator("html, .card").evaluateAll(fits), address);
  }
});

visit("the keyboard alone skips the menu and opens a page", async (page) => {
  for (const key of ["Tab", "Enter", "Tab", "Enter"]) await page.keyboard.press(key);
  await page.getByRole("heading", { name: "Files" }).waitFor();
});

visit("the colours follow the system, and a narrow window does not scroll sideways", async (page) => {
  const ink = async (colorScheme) => {
    await page.emulateMedia({ colorScheme });
    return page.evaluate(() => getComputedStyle(document.body).color);
  };
  assert.notEqual(await ink("light"), await ink("dark"));

  await page.setViewportSize({ width: 400, height: 800 });
  const definitions = ["", "?name=corcom", "?kind=features", "?kind=maps&name=Twin Shores"];
  for (const address of ["", "files", "problems", "export", ...definitions.map((query) => `definitions${query}`)]) {
    await page.goto(home + address);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), address);
  }
});
