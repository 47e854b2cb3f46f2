package dev.canter.backends.robot;

import dev.canter.env.robot.ObservationTerm;
import dev.canter.env.robot.RowArray;
import dev.canter.env.space.Group;
import java.util.Arrays;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The entries of one observation group, side by side. */
final class ObservationGroup {
    private final String name;
    private final Part[] parts;
    private final int width;

    /** Only an entry with a history keeps {@code frames}. */
    private record Part(
            Entry.Observation entry,
            ObservationTerm.Signal signal,
            @Nullable RowArray frames) {
        int width() {
            return signal.width() * entry.history();
        }

        double read(int row, int index, RandomGenerator random) {
            double value = signal.reader().value(row, index);
            if (entry.noise() > 0) value += entry.noise() * (2 * random.nextDouble() - 1);
            return entry.scale() * Math.clamp(value, -entry.clip(), entry.clip());
        }
    }

    ObservationGroup(RobotContext rig, String name, Map<String, Entry.Observation> entries) {
        this.name = name;
        parts = Entry.build("observations." + name, entries, (own, entry) -> {
                    String key = "observations." + name + "." + own;
                    ObservationTerm.Signal signal = entry.term().build(rig.robot(key, entry.term()));
                    return new Part(
                            entry,
                            signal,
                            entry.history() > 1 ? rig.store.zeros(key, signal.width() * entry.history()) : null);
                })
                .toArray(Part[]::new);
        width = Arrays.stream(parts).mapToInt(Part::width).sum();
    }

    boolean isEmpty() {
        return width == 0;
    }

    Group declaration() {
        return Group.floats(name, width);
    }

    /** An episode's {@code first} values fill the whole history. */
    void observe(int row, boolean first, RandomGenerator random, float[] out) {
        int at = row * width;
        for (Part part : parts) {
            int frame = part.signal.width();
            RowArray frames = part.frames;
            if (frames == null) {
                for (int i = 0; i < frame; i++) out[at++] = (float) part.read(row, i, random);
                continue;
            }
            int newest = frames.width() - frame;
            System.arraycopy(frames.values(), frames.at(row, frame), frames.values(), frames.at(row, 0), newest);
            for (int i = 0; i < frame; i++) frames.set(row, newest + i, part.read(row, i, random));
            for (int i = 0; first && i < newest; i++) frames.set(row, i, frames.get(row, newest + i % frame));
            for (int i = 0; i < frames.width(); i++) out[at++] = (float) frames.get(row, i);
        }
    }
}
