package dev.canter.common.cpu;

import dev.canter.common.BadInputException;
import dev.canter.common.validation.Problems;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Pins the whole process to the CPUs of {@code env.cpu_ids} until it is closed. If several are open, the newest
 * applies. When the last one closes, the process gets back the CPUs that it had before the first.
 */
public final class CpuConfinement implements AutoCloseable {
    private static final String KEY = "env.cpu_ids";
    private static final Deque<CpuConfinement> OPEN = new ArrayDeque<>();
    private static List<Integer> original = List.of();
    private static boolean warned;

    private final List<Integer> cpus;
    private final Optional<String> failure;

    private CpuConfinement(List<Integer> cpus) {
        this.cpus = cpus;
        failure = cpus.isEmpty() ? Optional.empty() : pin(cpus);
    }

    /** Refuses a list that no machine could satisfy. */
    public static void requireWellFormed(List<Integer> ids) {
        boolean valid = ids.stream().allMatch(id -> id >= 0) && Set.copyOf(ids).size() == ids.size();
        Problems.check(valid, KEY, ids, "distinct numbers of CPUs, each 0 or more");
    }

    /** Refuses CPUs that this process may not use. */
    public static void requireAllowed(List<Integer> ids) {
        if (ids.isEmpty()) return;
        requireWellFormed(ids);
        List<Integer> allowed = allowed();
        List<Integer> others = ids.stream().filter(id -> !allowed.contains(id)).toList();
        if (others.isEmpty()) return;
        throw new BadInputException(KEY + " = " + ids + ", but this process may use only the CPUs " + allowed
                + "; leave out " + others + ", or have its launcher allow them");
    }

    /** The CPUs that this process may use when it is not confined. */
    public static synchronized List<Integer> allowed() {
        if (!OPEN.isEmpty()) return original;
        int processors = Runtime.getRuntime().availableProcessors();
        return currentAffinity().orElse(IntStream.range(0, processors).boxed().toList());
    }

    /** Pins all threads, and so all that they start later. An empty list changes nothing. */
    public static synchronized CpuConfinement to(List<Integer> ids) {
        if (ids.isEmpty()) return new CpuConfinement(ids);
        requireAllowed(ids);
        original = allowed();
        var confinement = new CpuConfinement(ids.stream().sorted().toList());
        OPEN.add(confinement);
        if (confinement.failure.isPresent() && !warned) {
            warned = true;
            System.err.println(
                    "Warning: " + KEY + " only sizes the pools, and pins nothing: " + confinement.failure.get());
        }
        return confinement;
    }

    /** Why the threads could not be pinned, or empty if they were. */
    public Optional<String> failure() {
        return failure;
    }

    @Override
    public void close() {
        synchronized (CpuConfinement.class) {
            if (OPEN.remove(this)) pin(OPEN.isEmpty() ? original : OPEN.getLast().cpus);
        }
    }

    private static Optional<String> pin(List<Integer> cpus) {
        Optional<List<Integer>> now = currentAffinity();
        if (now.isEmpty()) return Optional.of("threads can be pinned only on Linux");
        // A worker process inherits the right CPUs from the trainer, and so makes no system call.
        if (now.get().equals(cpus)) return Optional.empty();
        return ServiceLoader.load(ThreadPinner.class, ThreadPinner.class.getClassLoader())
                .findFirst()
                .map(pinner -> pinner.pinAllThreads(cpus.stream().collect(BitSet::new, BitSet::set, BitSet::or)))
                .orElse(Optional.of("pinning needs canter-transport on the class or module path, and Java 25"));
    }

    /** The CPUs that this process runs on now, in ascending order. Empty where the system is not Linux. */
    private static Optional<List<Integer>> currentAffinity() {
        try {
            return Files.readAllLines(Path.of("/proc/self/status"), StandardCharsets.ISO_8859_1).stream()
                    .filter(line -> line.startsWith("Cpus_allowed:"))
                    .map(line -> new BigInteger(line.replaceAll("^.*:|[\\s,]", ""), 16))
                    .map(mask -> IntStream.range(0, mask.bitLength()).filter(mask::testBit))
                    .map(cpus -> cpus.boxed().toList())
                    .findFirst();
        } catch (IOException notLinux) {
            return Optional.empty();
        }
    }
}
