package dev.canter.trainer.workers;

import dev.canter.env.EnvException;
import org.jspecify.annotations.Nullable;

/** The parts of an {@link EnvException}, to whose text more can be added. */
record EnvFailure(
        String text,
        int row,
        long step,
        String field,
        @Nullable Throwable cause) {
    static EnvFailure of(EnvException failure) {
        int row = failure.row().orElse(EnvException.NO_ROW);
        String place = String.valueOf(new EnvException("", row, failure.step(), failure.field(), null).getMessage());
        String message = String.valueOf(failure.getMessage());
        String text = message.substring(0, message.length() - place.length());
        return new EnvFailure(text, row, failure.step(), failure.field(), failure.getCause());
    }

    EnvFailure and(String more) {
        return new EnvFailure(text + more, row, step, field, cause);
    }

    EnvException asFailure(String more) {
        return new EnvException(text + more, row, step, field, cause);
    }
}
