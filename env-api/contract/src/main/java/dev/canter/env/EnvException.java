package dev.canter.env;

import dev.canter.common.internal.Redactor;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** An environment failed, or gave or received a value that breaks its contract. */
public final class EnvException extends RuntimeException {
    /** The row of a failure that belongs to a whole shard. */
    public static final int NO_ROW = -1;

    private final String problem;
    private final int row;
    private final long step;
    private final String field;

    /**
     * Describes a failure. Any secret in the problem or the cause is replaced by a placeholder.
     *
     * @param row the global row, or {@link #NO_ROW}
     * @param field the value at fault, such as {@code reward}, or else the call that failed
     */
    public EnvException(String problem, int row, long step, String field, @Nullable Throwable cause) {
        super(describe(Redactor.redact(problem), row, step, field), cause == null ? null : Redactor.redact(cause));
        this.problem = problem;
        this.row = row;
        this.step = step;
        this.field = field;
    }

    /** The global row, where it is known. */
    public OptionalInt row() {
        return row == NO_ROW ? OptionalInt.empty() : OptionalInt.of(row);
    }

    /** How many steps the shard had completed, so the first step is 0. */
    public long step() {
        return step;
    }

    /** The value at fault, or else the call that failed. */
    public String field() {
        return field;
    }

    /** The same failure, with {@code note} appended to the problem. */
    EnvException withNote(String note) {
        if (note.isEmpty()) return this;
        var longer = new EnvException(problem + note, row, step, field, getCause());
        longer.setStackTrace(getStackTrace());
        return longer;
    }

    static String describe(String problem, int row, long step, String field) {
        return problem + " (" + (row == NO_ROW ? "" : "environment " + row + ", ") + "step " + step + ", " + field
                + ")";
    }

    /** Wraps what a simulator threw. An {@link OutOfMemoryError} is rethrown, as it is not one row's fault. */
    static EnvException wrap(Throwable thrown, int row, long step, String call) {
        if (thrown instanceof OutOfMemoryError error) throw error;
        if (thrown instanceof EnvException known) return known;
        String type = thrown.getClass().getSimpleName();
        String message = thrown.getMessage();
        return new EnvException(message == null ? type : message + " [" + type + "]", row, step, call, thrown);
    }
}
