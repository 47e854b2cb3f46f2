package dev.canter.env.play;

import dev.canter.common.BadInputException;
import org.jspecify.annotations.Nullable;

/** How a playback is shown. */
public enum PlayMode {
    /** A window if there is a display, and otherwise a recording. */
    AUTO,
    INTERACTIVE,
    RECORD,
    /** Nothing is run. */
    NONE;

    /** Ignores case and surrounding space; null means {@link #AUTO}. */
    public static PlayMode parse(@Nullable String text) {
        if (text == null) return AUTO;
        for (PlayMode mode : values()) {
            if (mode.name().equalsIgnoreCase(text.strip())) return mode;
        }
        throw new BadInputException("mode = " + text + ", but it must be one of auto, interactive, record, none");
    }
}
