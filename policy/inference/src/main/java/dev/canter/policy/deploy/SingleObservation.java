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

/** Takes one observation from a caller, and holds it to the spaces that a policy was trained on. */
final class SingleObservation implements Observation {
    private final Observations values;
    private final ObservationSpace space;
    private final List<Group> inputs;
    private final List<Integer> choices;

    /** The groups that acting does not read, such as those for the critic alone. */
    private final boolean[] optional;

    private final boolean[] written;

    SingleObservation(Observations values, NetworkSpec network) {
        this.values = values;
        space = values.space();
        List<String> read = network.actor().inputs().stream()
                .flatMap(input -> input.groups().stream())
                .toList();
        inputs = space.inputs().stream()
                .filter(group -> read.contains(group.name()))
                .toList();
        choices = network.environment().actions().choices();
        optional = new boolean[space.groups().size()];
        for (Group group : space.inputs()) optional[space.indexOf(group.name())] = !inputs.contains(group);
        written = new boolean[space.groups().size()];
    }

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
        if (inputs.size() != 1) {
            throw new BadInputException("the observation has several groups, so put each by name: " + inputs);
        }
        put(inputs.getFirst().name(), floats);
    }

    @Override
    public void put(String group, float... floats) {
        for (int i = 0; i < floats.length; i++) {
            if (!Float.isFinite(floats[i])) {
                throw new BadInputException(group + "[" + i + "] is " + floats[i] + ", but it must be finite");
            }
        }
        System.arraycopy(floats, 0, values.floats(claim(group, ElementType.FLOAT32, floats.length)), 0, floats.length);
    }

    @Override
    public void put(String group, byte[] bytes) {
        System.arraycopy(bytes, 0, values.bytes(claim(group, ElementType.UINT8, bytes.length)), 0, bytes.length);
        if (group.equals(ObservationSpace.ACTION_MASK)) requireAnOption(bytes);
    }

    @Override
    public void put(String group, int[] ints) {
        int categories = space.groups().get(positionOf(group)).categories();
        for (int i = 0; i < ints.length && categories > 0; i++) {
            if (ints[i] < 0 || ints[i] >= categories) {
                throw new BadInputException(
                        group + "[" + i + "] is " + ints[i] + ", but it must be an id from 0 to " + (categories - 1));
            }
        }
        System.arraycopy(ints, 0, values.ints(claim(group, ElementType.INT32, ints.length)), 0, ints.length);
    }

    @Override
    public void mask(boolean... legal) {
        byte[] mask = values.bytes(claim(ObservationSpace.ACTION_MASK, ElementType.UINT8, legal.length));
        for (int i = 0; i < legal.length; i++) mask[i] = (byte) (legal[i] ? 1 : 0);
        requireAnOption(mask);
    }

    private void requireAnOption(byte[] mask) {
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

    private int positionOf(String name) {
        int position = space.find(name);
        if (position < 0) {
            throw new BadInputException(
                    "the observation has a group " + name + ", but the policy was trained on " + space);
        }
        return position;
    }

    private int claim(String name, ElementType type, int width) {
        int position = positionOf(name);
        Group group = space.groups().get(position);
        if (group.type() != type || values.width(position) != width) {
            throw new BadInputException("the observation has " + width + " " + type + " values for " + name
                    + ", but the policy was trained on " + group);
        }
        written[position] = true;
        return position;
    }
}
