package dev.canter.env;

import dev.canter.env.space.ElementType;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import dev.canter.env.space.Observations;

/** The {@link Observation} that an {@link Env} writes to. It checks groups against the spec, and fills one row. */
final class ObservationWriter implements Observation {
    private final EnvState state;
    private final Observations batch;
    private final ObservationSpace space;
    private final ElementType[] types;
    private final int onlyGroup;
    private final int maskGroup;

    /** For each group, the {@link #serial} of the last observation that wrote it. Flags would need clearing. */
    private final long[] writtenIn;

    private long serial;
    private int groupsWritten;
    private int row;

    ObservationWriter(EnvState state) {
        this.state = state;
        batch = state.observations();
        space = batch.space();
        types = space.groups().stream().map(Group::type).toArray(ElementType[]::new);
        onlyGroup =
                space.inputs().size() == 1 ? space.indexOf(space.inputs().get(0).name()) : -1;
        maskGroup = space.find(ObservationSpace.ACTION_MASK);
        writtenIn = new long[types.length];
    }

    void begin(int next) {
        row = next;
        serial++;
        groupsWritten = 0;
    }

    void requireComplete() {
        if (groupsWritten < writtenIn.length) throw missingGroup();
    }

    @Override
    public void put(float... values) {
        if (onlyGroup < 0) {
            throw state.failure(row, "observation", "put() needs the name of a group, as there are several: " + space);
        }
        putFloats(onlyGroup, values);
    }

    @Override
    public void put(String group, float... values) {
        putFloats(position(group), values);
    }

    private void putFloats(int group, float[] values) {
        int at = beginGroup(group, ElementType.FLOAT32, values.length);
        System.arraycopy(values, 0, batch.floats(group), at, values.length);
    }

    @Override
    public void put(String name, byte[] values) {
        int group = position(name);
        int at = beginGroup(group, ElementType.UINT8, values.length);
        System.arraycopy(values, 0, batch.bytes(group), at, values.length);
    }

    @Override
    public void put(String name, int[] values) {
        int group = position(name);
        int at = beginGroup(group, ElementType.INT32, values.length);
        System.arraycopy(values, 0, batch.ints(group), at, values.length);
    }

    @Override
    public void mask(boolean... legal) {
        if (maskGroup < 0) {
            throw failure(ObservationSpace.ACTION_MASK, "the spec has no action mask; add EnvSpec.withActionMask()");
        }
        int at = beginGroup(maskGroup, ElementType.UINT8, legal.length);
        byte[] mask = batch.bytes(maskGroup);
        for (int i = 0; i < legal.length; i++) mask[at + i] = (byte) (legal[i] ? 1 : 0);
    }

    private int position(String name) {
        int group = space.find(name);
        if (group < 0) throw failure(name, "there is no observation group " + name + "; the spec declares " + space);
        return group;
    }

    /** Checks type and width, marks the group as written, and returns the offset of this row's values. */
    private int beginGroup(int group, ElementType type, int width) {
        if (type != types[group] || width != batch.width(group)) throw mismatch(group, type, width);
        if (writtenIn[group] != serial) groupsWritten++;
        writtenIn[group] = serial;
        return row * width;
    }

    private EnvException mismatch(int position, ElementType type, int width) {
        Group group = space.groups().get(position);
        return failure(
                group.name(),
                "observe() gave " + width + " " + type + " values for " + group + ", which takes " + group.width() + " "
                        + group.type() + " values");
    }

    private EnvException missingGroup() {
        int position = 0;
        while (writtenIn[position] == serial) position++;
        Group group = space.groups().get(position);
        return failure(
                group.name(),
                "observe() left out " + group + "; call " + (position == maskGroup ? "mask()" : "put()")
                        + " every time");
    }

    private EnvException failure(String group, String problem) {
        return state.failure(row, "observation " + group, problem);
    }
}
