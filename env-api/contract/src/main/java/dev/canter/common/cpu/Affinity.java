package dev.canter.common.cpu;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads and sets the CPUs that this process runs on, where the system is Linux. */
final class Affinity {
    private static final String ALLOWED = "Cpus_allowed:";
    private static final Path SELF = Path.of("/proc/self");
    /** A thread may start another before it is pinned, so the list is read again until it has nothing new. */
    private static final int MAX_PASSES = 100;

    private Affinity() {}

    /** Empty if the system does not say. */
    static Optional<BitSet> allowed() {
        try {
            return Files.readAllLines(SELF.resolve("status"), StandardCharsets.ISO_8859_1).stream()
                    .filter(line -> line.startsWith(ALLOWED))
                    .map(line -> line.substring(ALLOWED.length()).strip().replace(",", ""))
                    .map(mask -> bits(new BigInteger(mask, 16)))
                    .findFirst();
        } catch (IOException notLinux) {
            return Optional.empty();
        }
    }

    private static BitSet bits(BigInteger mask) {
        var bits = new BitSet();
        IntStream.range(0, mask.bitLength()).filter(mask::testBit).forEach(bits::set);
        return bits;
    }

    /** Pins every thread; those that start later inherit. Returns why it could not. */
    @SuppressWarnings("restricted")
    static Optional<String> pin(BitSet cpus) {
        try (Arena arena = Arena.ofConfined()) {
            Linker linker = Linker.nativeLinker();
            MethodHandle setAffinity = linker.downcallHandle(
                    linker.defaultLookup().findOrThrow("sched_setaffinity"),
                    FunctionDescriptor.of(
                            ValueLayout.JAVA_INT, ValueLayout.JAVA_INT, ValueLayout.JAVA_LONG, ValueLayout.ADDRESS));
            MemorySegment mask = arena.allocateFrom(ValueLayout.JAVA_LONG, cpus.toLongArray());
            // 0 is the calling thread. Any other may fail, by having ended.
            if ((int) setAffinity.invokeExact(0, mask.byteSize(), mask) != 0) {
                return Optional.of("the system refused sched_setaffinity");
            }
            Set<Integer> pinned = new HashSet<>();
            for (int pass = 0, before = -1; pass < MAX_PASSES && pinned.size() > before; pass++) {
                before = pinned.size();
                for (int thread : threads()) {
                    if (!pinned.add(thread)) continue;
                    var _ = (int) setAffinity.invokeExact(thread, mask.byteSize(), mask);
                }
            }
            return Optional.empty();
        } catch (Throwable e) {
            return Optional.of(e.getClass().getSimpleName() + ": " + e.getMessage());
        }
    }

    private static List<Integer> threads() throws IOException {
        try (Stream<Path> tasks = Files.list(SELF.resolve("task"))) {
            return tasks.map(task -> Integer.valueOf(task.getFileName().toString()))
                    .toList();
        }
    }
}
