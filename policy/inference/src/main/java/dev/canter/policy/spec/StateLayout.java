package dev.canter.policy.spec;

import dev.canter.env.space.ActionSpace;
import java.util.List;
import java.util.stream.Stream;

/**
 * The layout of the state: the vector that a policy carries from one step of an episode to the next. First comes the
 * previous action, if it is read: a one-hot code of each decision, then the continuous values as drawn. Then comes the
 * memory of the tower that acts, and last that of a separate critic. An episode starts with all zeros.
 *
 * @param previousAction the width of the previous action, or 0 if no tower reads it
 * @param actorMemory the state size of the acting tower's memory, or 0
 * @param criticMemory likewise, for a critic that has a tower of its own
 */
public record StateLayout(int previousAction, int actorMemory, int criticMemory) {
    static StateLayout of(List<TowerSpec> towers, ActionSpace actions) {
        boolean readsAction =
                towers.stream().flatMap(tower -> tower.inputs().stream()).anyMatch(InputSpec::readsPreviousAction);
        return new StateLayout(readsAction ? actionWidth(actions) : 0, memoryOf(towers, true), memoryOf(towers, false));
    }

    static int actionWidth(ActionSpace actions) {
        return actions.options() + actions.continuousWidth();
    }

    private static int memoryOf(List<TowerSpec> towers, boolean acting) {
        return towers.stream()
                .filter(tower -> (tower.actionHead() != null) == acting)
                .flatMap(tower -> Stream.ofNullable(tower.memory()))
                .mapToInt(MemorySpec::stateSize)
                .sum();
    }

    public int size() {
        return actingSize() + criticMemory;
    }

    /** The size of the state without a separate critic's memory, which is all that acting needs. */
    public int actingSize() {
        return previousAction + actorMemory;
    }

    /** Where a tower's memory starts. */
    public int offsetOf(TowerSpec tower) {
        return tower.actionHead() != null ? previousAction : actingSize();
    }
}
