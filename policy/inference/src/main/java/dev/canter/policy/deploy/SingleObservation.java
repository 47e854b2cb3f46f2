package dev.canter.policy.deploy;

import dev.canter.common.BadInputException;
import dev.canter.env.Observation;
import dev.canter.env.space.ElementType;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import dev.canter.env.space.Observations;
import dev.canter.policy.spec.NetworkSpec;
import java.util.Arrays;
import java.util.List;

/** Receives one observation for {@link PolicyEpisode}, and checks it against the spaces the policy was trained on. */
final class SingleObservation implements Observation {
    private final Observations values;
    private final ObservationSpace space;
    private final List<Group> actorGroups;
    private final List<Integer> choices;

    /** For each group, whether it may be left out because the actor does not read it. */
    private final boolean[] optional;

    private final boolean[] written;

    SingleObservation(Observations values, NetworkSpec network) {
        this.values = values;
        space = values.space();
        List<String> read = network.actor().inputs().stream()
                .flatMap(input -> input.groups().stream())
                .toList();
        actorGroups = space.inputs().stream()
                .filter(group -> read.contains(group.name()))
                .toList();
        choices = network.environment().actions().choices();
        optional = new boolean[space.groups().size()];
        for (Group group : space.inputs()) optional[space.indexOf(group.name())] = !actorGroups.contains(group);
        written = new boolean[space.groups().size()];
    }

    /** Starts a new observation, so that the previous one's groups no longer count as written. */
    void begin() {
        Arrays.fill(written, false);
    }

    void requireComplete() {
        for (int group = 0; group < written.length; group++) {
            if (!written[group] && !optional[group]) {
                throw new BadInputException("the observation lacks "
                        + space.groups().get(group) + "; put every group that the policy reads");
            }
        }
    }

    @Override
    public void put(float... floats) {
        if (actorGroups.size() != 1) {
            throw new BadInputException("the observation has several groups, so put each by name: " + actorGroups);
        }
        put(actorGroups.get(0).name(), floats);
    }

    @Override
    public void put(String group, float... floats) {
        for (int i = 0; i < floats.length; i++) {
            if (!Float.isFinite(floats[i])) {
                throw new BadInputException(group + "[" + i + "] is " + floats[i] + ", but it must be finite");
            }
        }
        System.arraycopy(floats, 0, values.floats(accept(group, ElementType.FLOAT32, floats.length)), 0, floats.length);
    }

    @Override
    public void put(String group, byte[] bytes) {
        System.arraycopy(bytes, 0, values.bytes(accept(group, ElementType.UINT8, bytes.length)), 0, bytes.length);
        if (group.equals(ObservationSpace.ACTION_MASK)) requireLegalOptions(bytes);
    }

    @Override
    public void put(String group, int[] ints) {
        int categories = space.groups().get(indexOf(group)).categories();
        for (int i = 0; i < ints.length && categories > 0; i++) {
            if (ints[i] < 0 || ints[i] >= categories) {
                throw new BadInputException(
                        group + "[" + i + "] is " + ints[i] + ", but it must be an id from 0 to " + (categories - 1));
            }
        }
        System.arraycopy(ints, 0, values.ints(accept(group, ElementType.INT32, ints.length)), 0, ints.length);
    }

    @Override
    public void mask(boolean... legal) {
        byte[] mask = values.bytes(accept(ObservationSpace.ACTION_MASK, ElementType.UINT8, legal.length));
        for (int i = 0; i < legal.length; i++) mask[i] = (byte) (legal[i] ? 1 : 0);
        requireLegalOptions(mask);
    }

    private void requireLegalOptions(byte[] mask) {
        int at = 0;
        for (int decision = 0; decision < choices.size(); decision++) {
            boolean any = false;
            for (int end = at + choices.get(decision); at < end; at++) any |= mask[at] != 0;
            if (!any) {
                throw new BadInputException(
                        "the action mask allows no option of decision " + decision + "; allow at least one");
            }
        }
    }

    private int indexOf(String name) {
        int index = space.find(name);
        if (index < 0) {
            throw new BadInputException(
                    "the observation has a group " + name + ", but the policy was trained on " + space);
        }
        return index;
    }

    /** Checks a group's type and width, marks it as written, and returns its index. */
    private int accept(String name, ElementType type, int width) {
        int index = indexOf(name);
        Group group = space.groups().get(index);
        if (group.type() != type || values.width(index) != width) {
            throw new BadInputException("the observation has " + width + " " + type + " values for " + name
                    + ", but the policy was trained on " + group);
        }
        written[index] = true;
        return index;
    }
}
