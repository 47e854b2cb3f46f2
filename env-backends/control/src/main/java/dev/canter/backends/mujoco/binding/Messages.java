package dev.canter.backends.mujoco.binding;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Reads the {@code mjLogMessage} that a handler gets. With a handler of ours, MuJoCo writes no log file. */
final class Messages {
    private static final int BYTES = 1064;
    private static final int SUBJECT = 8;
    private static final int FUNCTION = 1040;
    private static final int WARNING = 2;
    private static final int ERROR = 3;
    private static final int MOST_SHOWN = 10;
    private static final Set<String> SHOWN = ConcurrentHashMap.newKeySet();

    private Messages() {}

    /** The text of an error, or null for any other message, which is dealt with here. */
    static @Nullable String error(long address) {
        MemorySegment message = Pointers.segment(address, BYTES);
        int level = message.get(ValueLayout.JAVA_INT, 0);
        if (level < WARNING) return null;
        String subject = message.getString(SUBJECT).strip().replaceAll("\\s+", " ");
        String function = Pointers.text(message.get(ValueLayout.JAVA_LONG, FUNCTION));
        if (level == ERROR) return function.isEmpty() ? subject : function + ": " + subject;
        // Those that give a time are counted in the data, and are reported with their row.
        if (!subject.contains("Time = ") && SHOWN.size() < MOST_SHOWN && SHOWN.add(subject)) {
            System.err.println("MuJoCo warns: " + subject);
        }
        return null;
    }

    /** Keeps a handler from ever returning. */
    static void parkForGood() {
        while (true) {
            LockSupport.park();
            Thread.interrupted();
        }
    }
}
