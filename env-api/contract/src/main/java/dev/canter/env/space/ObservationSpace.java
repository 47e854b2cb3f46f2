package dev.canter.env.space;

import dev.canter.common.validation.Problems;
import java.util.List;
import java.util.Set;

/** The groups of an observation, in a fixed order. */
public record ObservationSpace(List<Group> groups) {
    /** The name of the group that {@link #vector} declares. */
    public static final String DEFAULT_GROUP = "obs";

    /** The name of the uint8 group that marks each option as legal (1) or not (0). It is no input to the network. */
    public static final String ACTION_MASK = "action_mask";

    public ObservationSpace {
        groups = List.copyOf(groups);
        List<String> names = groups.stream().map(Group::name).toList();
        new Problems()
                .require(
                        names.stream().anyMatch(name -> !name.equals(ACTION_MASK)),
                        "the observation groups",
                        names,
                        "at least one")
                .require(Set.copyOf(names).size() == names.size(), "the observation groups", names, "named differently")
                .throwIfAny();
    }

    /** One group of {@code width} floats. */
    public static ObservationSpace vector(int width) {
        return of(Group.floats(DEFAULT_GROUP, width));
    }

    public static ObservationSpace of(Group... groups) {
        return new ObservationSpace(List.of(groups));
    }

    /** The position of a group, or -1. */
    public int find(String name) {
        for (int i = 0; i < groups.size(); i++) {
            if (groups.get(i).name().equals(name)) return i;
        }
        return -1;
    }

    /** The position of a group that must exist. */
    public int indexOf(String name) {
        int index = find(name);
        if (index < 0) {
            throw new IllegalArgumentException(
                    "there is no observation group " + name + "; the spec declares " + groups);
        }
        return index;
    }

    public Group group(String name) {
        return groups.get(indexOf(name));
    }

    /** The groups that a network may read: all but the action mask. */
    public List<Group> inputs() {
        return groups.stream()
                .filter(group -> !group.name().equals(ACTION_MASK))
                .toList();
    }

    public long bytesPerRow() {
        return groups.stream()
                .mapToLong(group -> (long) group.width() * group.type().bytes())
                .sum();
    }

    @Override
    public String toString() {
        return groups.toString();
    }
}
