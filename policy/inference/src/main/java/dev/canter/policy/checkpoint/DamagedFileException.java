package dev.canter.policy.checkpoint;

import java.io.IOException;

/** A file is not what it should be: cut short, altered, or of another kind. */
public final class DamagedFileException extends IOException {
    DamagedFileException(String reason) {
        super(reason);
    }
}
