package dev.canter.gpu.runtime;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;

/** Counts what the host has asked of a device. Any thread may add to it. */
public final class Traffic {
    private final LongAdder submissions = new LongAdder();
    private final LongAdder launches = new LongAdder();
    private final LongAdder uploadedBytes = new LongAdder();
    private final LongAdder downloadedBytes = new LongAdder();
    private final LongAdder waits = new LongAdder();
    private final LongAdder waitedNanos = new LongAdder();

    /** Returns an action that counts one submission of these commands. */
    Runnable counterOf(List<? extends Command> commands) {
        long kernels = commands.stream()
                .filter(command -> !(command instanceof Command.Transfer))
                .count();
        long uploaded = commands.stream()
                .mapToLong(command ->
                        command instanceof Command.Upload upload ? upload.from().byteSize() : 0)
                .sum();
        long downloaded = commands.stream()
                .mapToLong(command -> command instanceof Command.Download download
                        ? download.to().byteSize()
                        : 0)
                .sum();
        return () -> {
            submissions.increment();
            launches.add(kernels);
            uploadedBytes.add(uploaded);
            downloadedBytes.add(downloaded);
        };
    }

    void addWait(long nanos) {
        waits.increment();
        waitedNanos.add(nanos);
    }

    /** The counts since the last call, by name. The waits of threads that wait at the same time add up. */
    public Map<String, Double> drain() {
        Map<String, Double> counts = new LinkedHashMap<>();
        counts.put("submissions", (double) submissions.sumThenReset());
        counts.put("launches", (double) launches.sumThenReset());
        counts.put("uploaded_bytes", (double) uploadedBytes.sumThenReset());
        counts.put("downloaded_bytes", (double) downloadedBytes.sumThenReset());
        counts.put("waits", (double) waits.sumThenReset());
        counts.put("wait_ms", (double) waitedNanos.sumThenReset() / 1e6);
        return counts;
    }
}
