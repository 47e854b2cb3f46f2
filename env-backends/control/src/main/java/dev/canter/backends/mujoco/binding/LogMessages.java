package dev.canter.backends.mujoco.binding;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Handles each {@code mjLogMessage} for an {@link ErrorGuard}. With a handler installed, MuJoCo writes no log file. */
final class LogMessages {
    // The size of mjLogMessage, the offsets of two of its fields, and two of its levels.
    private static final int BYTES = 1064;
    private static final int SUBJECT = 8;
    private static final int FUNCTION = 1040;
    private static final int WARNING = 2;
    private static final int ERROR = 3;

    private static final int MAX_SHOWN = 10;
    private static final Set<String> SHOWN = ConcurrentHashMap.newKeySet();

    private LogMessages() {}

    /** Returns the text of an error. For any other message it returns null, after printing a new warning. */
    static @Nullable String error(long address) {
        MemorySegment message = Pointers.segment(address, BYTES);
        int level = message.get(ValueLayout.JAVA_INT, 0);
        if (level < WARNING) return null;
        String subject = message.getString(SUBJECT).strip().replaceAll("\\s+", " ");
        String function = Pointers.text(message.get(ValueLayout.JAVA_LONG, FUNCTION));
        if (level == ERROR) return function.isEmpty() ? subject : function + ": " + subject;
        // A warning that gives a time is also counted in mjData, and is reported as its row's divergence.
        if (!subject.contains("Time = ") && SHOWN.size() < MAX_SHOWN && SHOWN.add(subject)) {
            System.err.println("MuJoCo warns: " + subject);
        }
        return null;
    }

    /** Blocks the thread, for an error handler that must not return to MuJoCo. */
    static void parkForever() {
        while (true) {
            LockSupport.park();
            Thread.interrupted();
        }
    }
}
