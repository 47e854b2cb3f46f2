package dev.canter.backends.nav.mesh;

import java.util.Locale;
import java.util.regex.Pattern;

/** A named part of a mesh, such as a piece of furniture. */
public record Thing(String name, Box box) {
    private static final Pattern NUMBERING = Pattern.compile("[._ -]*\\d*$");

    /** The name in lower case, without the number that tells {@code Chair.001} from {@code Chair.002}. */
    public String category() {
        return NUMBERING.matcher(name).replaceFirst("").toLowerCase(Locale.ROOT);
    }
}
