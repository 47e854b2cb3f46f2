package dev.canter.backends.robot;

import dev.canter.env.robot.ObservationTerm.Signal;
import dev.canter.env.robot.RowArray;
import dev.canter.env.space.Group;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Runs the entries of one group of {@code env.observations}, and concatenates their values. */
final class ObservationGroup {
    private final String name;
    private final Part[] parts;
    private final int width;

    /** One entry. {@code history} holds its last steps' values, oldest first, and is null if it shows only one step. */
    private record Part(
            TermEntry.Observation entry,
            Signal signal,
            @Nullable RowArray history) {
        double read(int row, int index, RandomGenerator random) {
            double value = signal.reader().value(row, index);
            if (entry.noise() > 0) value += entry.noise() * (2 * random.nextDouble() - 1);
            return entry.scale() * Math.clamp(value, -entry.clip(), entry.clip());
        }
    }

    ObservationGroup(RobotContext context, String name, Map<String, TermEntry.Observation> entries) {
        this.name = name;
        List<Part> built = context.build("observations." + name, entries, (entry, robot) -> {
            Signal signal = entry.term().build(robot);
            int values = signal.width() * entry.history();
            return new Part(entry, signal, entry.history() > 1 ? context.store.zeros(robot.key(), values) : null);
        });
        parts = built.toArray(Part[]::new);
        width = built.stream()
                .mapToInt(part -> part.signal.width() * part.entry.history())
                .sum();
    }

    boolean isEmpty() {
        return width == 0;
    }

    Group declaration() {
        return Group.floats(name, width);
    }

    /** Writes a row's observation. The {@code first} of an episode fills each history with copies of itself. */
    void observe(int row, boolean first, RandomGenerator random, float[] out) {
        int at = row * width;
        for (Part part : parts) {
            int frame = part.signal.width();
            RowArray history = part.history;
            if (history == null) {
                for (int i = 0; i < frame; i++) out[at++] = (float) part.read(row, i, random);
                continue;
            }
            int newest = history.width() - frame;
            System.arraycopy(history.values(), history.at(row, frame), history.values(), history.at(row, 0), newest);
            for (int i = 0; i < frame; i++) history.set(row, newest + i, part.read(row, i, random));
            for (int i = 0; first && i < newest; i++) history.set(row, i, history.get(row, newest + i % frame));
            for (int i = 0; i < history.width(); i++) out[at++] = (float) history.get(row, i);
        }
    }
}
