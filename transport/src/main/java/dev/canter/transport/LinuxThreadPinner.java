package dev.canter.transport;

import dev.canter.common.cpu.ThreadPinner;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Pins the threads of this process with Linux's {@code sched_setaffinity}, for the setting {@code env.cpu_ids}. */
public final class LinuxThreadPinner implements ThreadPinner {
    /** A thread may start another before it is pinned, so the threads are listed again until none is new. */
    private static final int MAX_PASSES = 100;

    @Override
    public Optional<String> pinAllThreads(BitSet cpus) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment setAffinity = NativeLibrary.libc("sched_setaffinity");
            MemorySegment mask = arena.allocateFrom(ValueLayout.JAVA_LONG, cpus.toLongArray());
            // Only the call for the calling thread (0) is checked, as another thread may have ended meanwhile.
            if ((int) NativeLibrary.call(setAffinity, 0, mask.byteSize(), mask.address()) != 0) {
                return Optional.of("the system refused sched_setaffinity");
            }
            Set<Integer> pinned = new HashSet<>();
            for (int pass = 0, before = -1; pass < MAX_PASSES && pinned.size() > before; pass++) {
                before = pinned.size();
                for (int thread : threadIds()) {
                    if (pinned.add(thread)) NativeLibrary.call(setAffinity, thread, mask.byteSize(), mask.address());
                }
            }
            return Optional.empty();
        } catch (IOException | RuntimeException | LinkageError e) {
            return Optional.of(e.getClass().getSimpleName() + ": " + e.getMessage());
        }
    }

    private static List<Integer> threadIds() throws IOException {
        try (Stream<Path> tasks = Files.list(Path.of("/proc/self/task"))) {
            return tasks.map(task -> Integer.valueOf(task.getFileName().toString()))
                    .toList();
        }
    }
}
