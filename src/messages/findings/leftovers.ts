import { code, plural, shellWord, shortened } from "../text.js";
import type { Wording } from "./phrases.js";

export function conflictMarker(path: string, count: number): Wording {
  return {
    message: `This branch adds the markers of ${plural(count, "unresolved conflict")} to ${code(path)}.`,
    next: `Edit ${code(path)}: keep what both sides meant, delete git's marker lines, commit and push.`,
  };
}

export function strayGitlink(path: string): Wording {
  return {
    message:
      `This branch commits ${code(path)} as a nested repository or worktree that \`.gitmodules\` does not list. ` +
      "Every other clone would get an empty folder.",
    next:
      `Run ${code(`git rm --cached -- ${shellWord(path)}`)}, add that path to \`.gitignore\`, commit and push. ` +
      "If it is meant as a submodule, list its path and URL in `.gitmodules` instead.",
  };
}

export function straySymlink(path: string, destination: string): Wording {
  return {
    message:
      `This branch commits ${code(path)} as a link to ${code(shortened(destination, 200))}, which lies outside the ` +
      "repository. In any other clone it would lead nowhere, or to the wrong files.",
    next:
      `Run ${code(`git rm --cached -- ${shellWord(path)}`)}, add ${code(`/${path}`)} to \`.gitignore\` with no slash ` +
      "at its end, commit and push. If others need the link, make it a relative one within the repository instead.",
  };
}
