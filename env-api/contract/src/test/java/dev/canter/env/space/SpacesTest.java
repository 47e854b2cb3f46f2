package dev.canter.env.space;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import java.util.List;
import org.junit.jupiter.api.Test;

class SpacesTest {
    private static final ObservationSpace MIXED =
            ObservationSpace.of(Group.floats("arm", 2), Group.bytes("rgb", 1, 1, 3), Group.ids("tool", 1, 5));

    @Test
    void groupsKnowTheirSizesAndPlaces() {
        assertThat(MIXED.group("rgb").width()).isEqualTo(3);
        assertThat(MIXED.bytesPerRow()).isEqualTo(8 + 3 + 4);
        assertThat(MIXED.find("tool")).isEqualTo(2);
        assertThat(MIXED.find("leg")).isEqualTo(-1);
        assertThatThrownBy(() -> MIXED.indexOf("leg")).hasMessageContainingAll("leg", "arm: float32[2]");
    }

    @Test
    void impossibleGroupsAreRefused() {
        assertRefused(() -> Group.floats("two words", 1), "two words");
        assertRefused(() -> Group.floats("arm"), "shape of observation group arm");
        assertRefused(() -> Group.ints("arm", -2, -2), "[-2, -2]");
        assertRefused(() -> Group.bytes("rgb", 65_536, 65_536), "at most");
        assertRefused(() -> Group.ids("tool", 1, 0), "categories");
        assertRefused(() -> new Group("arm", ElementType.FLOAT32, List.of(1), 3), "categories");
        assertRefused(() -> ObservationSpace.of(Group.floats("a", 1), Group.bytes("a", 1)), "named differently");
        assertRefused(() -> ObservationSpace.of(Group.bytes(ObservationSpace.ACTION_MASK, 1)), "at least one");
    }

    @Test
    void actionSpacesJoin() {
        ActionSpace space = ActionSpace.discrete(2, 3).and(ActionSpace.continuous(4, -1, 1));

        assertThat(List.of(space.discreteWidth(), space.options(), space.continuousWidth()))
                .containsExactly(2, 5, 4);
        assertThat(space).hasToString("discrete[2, 3] and continuous[4] in [-1.0..1.0]");
    }

    @Test
    void impossibleActionsAreRefused() {
        assertRefused(ActionSpace::discrete, "at least 1");
        assertRefused(() -> ActionSpace.discrete(2, 0), "[2, 0]");
        assertRefused(() -> ActionSpace.discrete(Integer.MAX_VALUE, 2), "in all");
        assertRefused(() -> ActionSpace.continuous(0, -1, 1), "width");
        assertRefused(() -> ActionSpace.continuous(1, 1, 1), "bounds");
        assertRefused(() -> ActionSpace.continuous(1, Float.NaN, 1), "bounds");
    }

    @Test
    void aMaskIsAGroupButNoInput() {
        EnvSpec spec =
                EnvSpec.of(MIXED, ActionSpace.discrete(2, 3)).withActionMask().withActionMask();

        assertThat(spec.hasActionMask()).isTrue();
        assertThat(spec.observations().groups()).hasSize(4).endsWith(Group.bytes(ObservationSpace.ACTION_MASK, 5));
        assertThat(spec.observations().inputs()).isEqualTo(MIXED.groups());
        assertRefused(() -> EnvSpec.of(spec.observations(), ActionSpace.discrete(4)), "uint8[4]");
    }

    @Test
    void impossibleSpecsAreRefused() {
        EnvSpec spec = EnvSpec.of(MIXED, ActionSpace.continuous(1, -1, 1));

        assertRefused(spec::withActionMask, "needs discrete actions");
        assertRefused(() -> spec.withTimeLimit(-1), "time limit");
        assertRefused(() -> spec.withMetrics("spl", "spl"), "distinct");
        assertRefused(() -> spec.withMetrics("reward"), "other than reward");
    }

    @Test
    void rowsAreCopiedInEveryGroup() {
        Observations from = new Observations(MIXED, 2);
        from.floats("arm")[3] = 1;
        from.bytes("rgb")[3] = 2;
        from.ints("tool")[1] = 3;
        Observations to = new Observations(MIXED, 3);

        to.copyRows(2, from, 1, 1);

        assertThat(to.floats(0)).containsExactly(0, 0, 0, 0, 0, 1);
        assertThat(to.bytes(1)).containsExactly(0, 0, 0, 0, 0, 0, 2, 0, 0);
        assertThat(to.ints(2)).containsExactly(0, 0, 3);
        assertThatThrownBy(() -> to.floats("rgb")).hasMessageContainingAll("rgb", "float32");
    }

    @Test
    void aBatchTooLargeForAnArrayIsRefusedBeforeAllocating() {
        assertRefused(() -> new Observations(ObservationSpace.vector(1 << 20), 1 << 12), "fewer environments");
        assertRefused(() -> new Actions(ActionSpace.continuous(1 << 12, -1, 1), 1 << 20), "fewer environments");
    }

    private static void assertRefused(Runnable build, String problem) {
        assertThatThrownBy(build::run).isInstanceOf(BadInputException.class).hasMessageContaining(problem);
    }
}
