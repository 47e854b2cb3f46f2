package dev.canter.trainer.ranks;

import dev.canter.reporting.Phase;
import dev.canter.reporting.Recorder;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;

/** Buffers a follower's timings and warnings until its next reply to rank 0. */
public final class BufferedRecorder implements Recorder {
    private final Map<Phase, AtomicLong> nanos = new EnumMap<>(Phase.class);
    private final List<String> warnings = new ArrayList<>();

    public BufferedRecorder() {
        for (Phase phase : Phase.values()) nanos.put(phase, new AtomicLong());
    }

    @Override
    public synchronized void warning(String text) {
        warnings.add(text);
    }

    /** Steps need no buffer, as they reach rank 0 with the update's figures. */
    @Override
    public void collected(long steps) {}

    @Override
    public void time(Phase phase, long elapsed) {
        Objects.requireNonNull(nanos.get(phase)).addAndGet(elapsed);
    }

    public Map<Phase, Long> drainTimes() {
        Map<Phase, Long> drained = new EnumMap<>(Phase.class);
        nanos.forEach((phase, sum) -> drained.put(phase, sum.getAndSet(0)));
        return drained;
    }

    public synchronized List<String> drainWarnings() {
        List<String> drained = List.copyOf(warnings);
        warnings.clear();
        return drained;
    }
}
