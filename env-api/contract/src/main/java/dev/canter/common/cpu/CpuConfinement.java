package dev.canter.common.cpu;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.Problems;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Keeps the whole process on some CPUs for as long as it is open. Of several that are open the newest holds, and after
 * the last the process has the CPUs that it had before the first.
 */
public final class CpuConfinement implements AutoCloseable {
    private static final String KEY = "env.cpu_ids";
    private static final List<CpuConfinement> OPEN = new ArrayList<>();
    private static Optional<BitSet> unconfined = Optional.empty();
    private static boolean warned;

    private final BitSet cpus = new BitSet();
    private Optional<String> obstacle = Optional.empty();

    private CpuConfinement(List<Integer> ids) {
        ids.forEach(cpus::set);
    }

    /** Refuses a list that no machine could satisfy. */
    public static void requireWellFormed(List<Integer> ids) {
        new Problems()
                .require(
                        ids.stream().allMatch(id -> id >= 0) && Set.copyOf(ids).size() == ids.size(),
                        KEY,
                        ids,
                        "distinct numbers of CPUs, each 0 or more")
                .throwIfAny();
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
        return (OPEN.isEmpty() ? currentAffinity() : unconfined)
                .map(BitSet::stream)
                .orElseGet(() -> IntStream.range(0, Runtime.getRuntime().availableProcessors()))
                .boxed()
                .toList();
    }

    /** Pins the threads that there are, and with them all later threads and processes. No ids change nothing. */
    public static synchronized CpuConfinement to(List<Integer> ids) {
        requireAllowed(ids);
        var confinement = new CpuConfinement(ids);
        if (ids.isEmpty()) return confinement;
        if (OPEN.isEmpty()) unconfined = currentAffinity();
        OPEN.add(confinement);
        confinement.obstacle = apply(confinement.cpus);
        if (confinement.obstacle.isPresent() && !warned) {
            warned = true;
            System.err.println(
                    "Warning: " + KEY + " only sizes the pools, and pins nothing: " + confinement.obstacle.get());
        }
        return confinement;
    }

    /** Why no thread was pinned, if none was. */
    public Optional<String> obstacle() {
        return obstacle;
    }

    @Override
    public void close() {
        synchronized (CpuConfinement.class) {
            if (!OPEN.remove(this)) return;
            (OPEN.isEmpty() ? unconfined : Optional.of(OPEN.get(OPEN.size() - 1).cpus))
                    .ifPresent(CpuConfinement::apply);
        }
    }

    private static Optional<String> apply(BitSet cpus) {
        Optional<BitSet> now = currentAffinity();
        if (now.isEmpty()) return Optional.of("threads can be pinned only on Linux");
        // A worker process has inherited its CPUs, and so needs no native access.
        if (now.get().equals(cpus)) return Optional.empty();
        return ServiceLoader.load(ThreadPinner.class, ThreadPinner.class.getClassLoader())
                .findFirst()
                .map(pinner -> pinner.pinAllThreads(cpus))
                .orElse(Optional.of("pinning needs canter-transport on the class or module path, and Java 25"));
    }

    /** The CPUs that this process runs on now. Empty where the system is not Linux. */
    private static Optional<BitSet> currentAffinity() {
        try {
            return Files.readAllLines(Path.of("/proc/self/status"), StandardCharsets.ISO_8859_1).stream()
                    .filter(line -> line.startsWith("Cpus_allowed:"))
                    .map(line -> new BigInteger(line.replaceAll("^.*:|[\\s,]", ""), 16))
                    .map(mask -> IntStream.range(0, mask.bitLength())
                            .filter(mask::testBit)
                            .collect(BitSet::new, BitSet::set, BitSet::or))
                    .findFirst();
        } catch (IOException notLinux) {
            return Optional.empty();
        }
    }
}
