package dev.canter.env;

import dev.canter.env.space.ElementType;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import dev.canter.env.space.Observations;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Checks observations for non-finite floats, ids outside their range, and action masks that allow nothing. */
final class ObservationCheck {
    private static final int EXPONENT = 0x7f800000;
    private static final int EXPONENT_ONE = 0x00800000;

    private final EnvState state;
    private final Observations observations;
    private final List<Group> groups;
    private final int[] floatGroups;
    private final int[] idGroups;
    private final int maskGroup;
    private final int[] choices;

    ObservationCheck(EnvState state) {
        this.state = state;
        observations = state.observations();
        groups = observations.space().groups();
        floatGroups = positionsOf(group -> group.type() == ElementType.FLOAT32);
        idGroups = positionsOf(group -> group.categories() > 0);
        maskGroup = observations.space().find(ObservationSpace.ACTION_MASK);
        choices = state.spec.actions().choices().stream()
                .mapToInt(options -> options)
                .toArray();
    }

    private int[] positionsOf(Predicate<Group> wanted) {
        return IntStream.range(0, groups.size())
                .filter(group -> wanted.test(groups.get(group)))
                .toArray();
    }

    /** The first index from {@code from} and below {@code to} whose value is NaN or infinite, or -1. */
    static int firstNonFinite(float[] values, int from, int to) {
        // Adding 1 to the exponent carries into the sign bit only for NaN and infinity. This runs on every float of
        // every step, and having no branch lets the compiler vectorise it.
        int carries = 0;
        for (int i = from; i < to; i++) carries |= (Float.floatToRawIntBits(values[i]) & EXPONENT) + EXPONENT_ONE;
        if (carries >= 0) return -1;
        int index = from;
        while (Float.isFinite(values[index])) index++;
        return index;
    }

    boolean allFinite() {
        for (int group : floatGroups) {
            float[] values = observations.floats(group);
            if (firstNonFinite(values, 0, values.length) >= 0) return false;
        }
        return true;
    }

    @Nullable
    RowFault findNonFinite(int row) {
        for (int group : floatGroups) {
            float[] values = observations.floats(group);
            int width = observations.width(group);
            int bad = firstNonFinite(values, row * width, (row + 1) * width);
            if (bad >= 0) return new RowFault(field(group), element(group, bad) + " is " + values[bad]);
        }
        return null;
    }

    boolean hasIdsOrMask() {
        return idGroups.length > 0 || maskGroup >= 0;
    }

    /** Throws for an id outside its categories and, if the row must act next, for a decision with no legal option. */
    void requireIdsAndMask(int row, boolean mustAct) {
        for (int group : idGroups) requireIds(row, group);
        if (mustAct && maskGroup >= 0) requireLegalOptions(row);
    }

    private void requireIds(int row, int group) {
        int[] ids = observations.ints(group);
        int width = observations.width(group);
        int categories = groups.get(group).categories();
        for (int i = row * width; i < (row + 1) * width; i++) {
            if (ids[i] < 0 || ids[i] >= categories) {
                throw state.failure(
                        row,
                        field(group),
                        element(group, i) + " is " + ids[i] + ", but it must be an id from 0 to " + (categories - 1));
            }
        }
    }

    private void requireLegalOptions(int row) {
        byte[] mask = observations.bytes(maskGroup);
        int at = row * observations.width(maskGroup);
        for (int decision = 0; decision < choices.length; decision++) {
            int seen = 0;
            for (int end = at + choices[decision]; at < end; at++) seen |= mask[at];
            if (seen == 1) continue;
            String problem = seen == 0
                    ? "allows no option of decision " + decision + "; allow one, or end the episode"
                    : "holds a value other than 0 and 1 for decision " + decision;
            throw state.failure(row, field(maskGroup), "the action mask " + problem);
        }
    }

    private String field(int group) {
        return "observation " + groups.get(group).name();
    }

    private String element(int group, int index) {
        return groups.get(group).name() + "[" + index % observations.width(group) + "]";
    }
}
