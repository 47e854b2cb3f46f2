package dev.canter.policy.checkpoint;

import java.io.IOException;

/** A checkpoint file is truncated, has been altered, or is not a checkpoint. */
public final class DamagedFileException extends IOException {
    DamagedFileException(String reason) {
        super(reason);
    }
}
