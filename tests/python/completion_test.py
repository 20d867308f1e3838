"""Each shell is asked to complete the same lines."""

import os
import pty
import subprocess
import unittest
from pathlib import Path

from support import BUILD, Case, output_of

MANUALS = Path(BUILD, "manuals").absolute()

# The widget puts every match on the line, as soon as there is a prompt.
ZSHRC = '''
fpath=($ZDOTDIR $fpath)
autoload compinit && compinit -u -D
every() { _main_complete; compstate[insert]=all }
zle -C every complete-word every
zle-line-init() { LBUFFER=$TYPED; zle every; print -r -- $BUFFER >$ZDOTDIR/line; exit }
zle -N zle-line-init
'''


class Completion(Case):
    def bash(self, line):
        words = line.replace("=", " = ").split(" ")
        script = f'''source {MANUALS}/{words[0]}.bash
            COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
            _{words[0].replace("-", "_")} "$1" "${{@: -1}}" "${{@: -2:1}}"
            echo "${{COMPREPLY[@]}}"'''
        return output_of("bash", "-c", script, "bash", *words).split()

    def zsh(self, line):
        words, home = line.split(" "), self.new_folder()
        (home / f"_{words[0]}").symlink_to(MANUALS / f"{words[0]}.zsh")
        (home / ".zshrc").write_text(ZSHRC)
        keyboard, terminal = pty.openpty()
        try:
            subprocess.run(["zsh", "-d", "-i"], stdin=terminal, stdout=terminal, stderr=terminal, timeout=60,
                           start_new_session=True, env={"PATH": os.environ["PATH"], "ZDOTDIR": home, "TYPED": line})
        finally:
            os.close(keyboard)
            os.close(terminal)
        return (home / "line").read_text().split()[len(words) - 1:]

    def fish(self, line):
        script = f"source {MANUALS}/{line.split()[0]}.fish; complete --do-complete $argv"
        environment = {"PATH": f"{Path(BUILD).absolute()}:{os.environ['PATH']}", "HOME": self.new_folder()}
        rows = subprocess.check_output(["fish", "--no-config", "-c", script, line], text=True, env=environment)
        return [row.partition("\t")[0] for row in rows.splitlines()]

    def check(self, shell):
        for line, expected in [
            ("diorama s", ["scenes", "serve", "sweep"]),
            ("diorama run --js", ["--json"]),
            ("diorama run --seed 3 lift", ["lift-study"]),
            ("diorama run --seed ", []),
            ("diorama serve --record READ", ["README.md"]),
            ("diorama verify READ", ["README.md"]),
            ("diorama-view --quality h", ["high"]),
            ("diorama-ctl --to there lift.a", ["lift.assign"]),
            ("diorama-ctl help rew", ["rewind"]),
            ("diorama-ctl step ", ["ticks=", "until="]),
            ("diorama-ctl step ticks=3 u", ["until="]),
        ]:
            with self.subTest(line):
                self.assertEqual(sorted(shell(line)), expected)

    def test_bash_completes_commands_options_scenes_files_methods_and_keys(self):
        self.check(self.bash)
        self.assertEqual(self.bash("diorama-view --quality=h"), ["high"])

    def test_zsh_completes_the_same(self):
        self.check(self.zsh)
        self.assertEqual(self.zsh("diorama-view --quality=h"), ["--quality=high"])

    def test_fish_completes_the_same(self):
        self.check(self.fish)
        self.assertEqual(self.fish("diorama-view --quality=h"), ["--quality=high"])


if __name__ == "__main__":
    unittest.main()
