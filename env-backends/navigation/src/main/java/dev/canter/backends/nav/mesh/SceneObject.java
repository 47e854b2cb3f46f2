package dev.canter.backends.nav.mesh;

import java.util.Locale;
import java.util.regex.Pattern;

/** A named part of a mesh, such as a piece of furniture. */
public record SceneObject(String name, Box box) {
    private static final Pattern NUMBERING = Pattern.compile("[._ -]*\\d*$");

    /** The name in lower case and without a trailing number: {@code Chair.001} has the category {@code chair}. */
    public String category() {
        return NUMBERING.matcher(name).replaceFirst("").toLowerCase(Locale.ROOT);
    }
}
