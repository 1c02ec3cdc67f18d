"""Shows what the winning copy of a text file changes, against the copy that it overrides.

    python overrides.py LIBRARY GAME_FOLDER PATH
"""

import ctypes
import difflib
import json
import sys
from contextlib import closing
from ctypes import POINTER, byref, c_char_p, c_size_t, c_void_p


class Bytes(ctypes.Structure):
    _fields_ = [("data", c_void_p), ("len", c_size_t), ("capacity", c_size_t)]


class HapiError(Exception):
    pass


def load(path):
    """The library, with each error turned into an exception."""
    hapi = ctypes.CDLL(path)

    def check(error, *_):
        if error:
            message = hapi.hapi_error_message(error).decode()
            hapi.hapi_error_free(error)
            raise HapiError(message)

    for function, arguments in [
        (hapi.hapi_mount, [c_char_p, POINTER(c_char_p), POINTER(c_void_p)]),
        (hapi.hapi_read_text, [c_void_p, c_char_p, POINTER(Bytes)]),
        (hapi.hapi_report, [c_void_p, c_char_p, POINTER(c_char_p), POINTER(Bytes)]),
    ]:
        function.argtypes, function.restype, function.errcheck = arguments, c_void_p, check
    for function in hapi.hapi_error_free, hapi.hapi_vfs_free, hapi.hapi_bytes_free:
        function.argtypes, function.restype = [c_void_p], None
    hapi.hapi_error_message.argtypes, hapi.hapi_error_message.restype = [c_void_p], c_char_p
    return hapi


def strings(items):
    return (c_char_p * (len(items) + 1))(*(item.encode() for item in items), None)


class Game:
    def __init__(self, hapi, folder, *options):
        self.hapi, self.vfs = hapi, c_void_p()
        hapi.hapi_mount(folder.encode(), strings(options), byref(self.vfs))

    def close(self):
        self.hapi.hapi_vfs_free(self.vfs)

    def read_text(self, path):
        return self._text(self.hapi.hapi_read_text, path.encode())

    def report(self, name, *arguments):
        return json.loads(self._text(self.hapi.hapi_report, name.encode(), strings(arguments)))

    def _text(self, function, *arguments):
        out = Bytes()
        function(self.vfs, *arguments, byref(out))
        text = ctypes.string_at(out.data, out.len)
        self.hapi.hapi_bytes_free(byref(out))
        return text.decode()


def main(library, folder, path):
    hapi = load(library)
    with closing(Game(hapi, folder)) as game:
        layers, new = game.report("which", path)["layers"], game.read_text(path)
    if len(layers) == 1 or layers[0]["group"] == "loose":
        sys.exit(f"{path} is not one archive's override of another's")
    winner, loser = layers[0]["source"], layers[1]["source"]
    with closing(Game(hapi, folder, f"without={winner}")) as game:
        old = game.read_text(path)
    print(*difflib.unified_diff(old.splitlines(), new.splitlines(), loser, winner, lineterm=""), sep="\n")


if __name__ == "__main__":
    try:
        main(*sys.argv[1:]) if len(sys.argv) == 4 else sys.exit(__doc__)
    except HapiError as error:
        sys.exit(f"error: {error}")
