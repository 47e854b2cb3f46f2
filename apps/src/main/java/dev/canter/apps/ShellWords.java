package dev.canter.apps;

import java.nio.file.Path;

/** Quotes the words of a command that a message suggests, so that it can be pasted into a shell. */
final class ShellWords {
    private ShellWords() {}

    static String quote(Path path) {
        return quote(path.toString());
    }

    static String quote(String word) {
        return word.matches("[\\w./:+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
