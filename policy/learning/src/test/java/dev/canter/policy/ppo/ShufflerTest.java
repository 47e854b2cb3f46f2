package dev.canter.policy.ppo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.common.ParallelFor;
import dev.canter.env.Outcome;
import dev.canter.policy.AgentFixture;
import dev.canter.policy.TestSpaces;
import dev.canter.policy.compute.Minibatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShufflerTest {
    private static final int ROWS = 67;
    private static final int STEPS = 101;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLargeRolloutIsOrderedAlikeOnAnyThreadsWithEachTrainableStepOnce(boolean dropsOne) {
        AgentFixture fixture = AgentFixture.of(TestSpaces.MIXED)
                .rows(ROWS)
                .ppo("num_steps", STEPS)
                .build();
        fixture.storage.endRollout(STEPS);
        List<Integer> trainable = new ArrayList<>();
        for (int i = 0; i < ROWS * STEPS; i++) {
            int slot = fixture.storage.slot(i / STEPS, i % STEPS);
            boolean dropped = dropsOne && i == 3000;
            fixture.experience.record(slot, 0, 1, dropped ? Outcome.DROPPED : Outcome.RUNNING);
            if (!dropped) trainable.add(slot);
        }

        List<Integer> order = shuffled(fixture, 1);

        assertThat(shuffled(fixture, 3)).isEqualTo(order);
        assertThat(order.stream().sorted().toList()).isEqualTo(trainable);
        assertThat(order.stream().limit(1000).map(slot -> slot / (STEPS + 2)).distinct())
                .hasSize(ROWS);
    }

    private static List<Integer> shuffled(AgentFixture fixture, int threads) {
        try (var pool = new ParallelFor(threads)) {
            var shuffler = new Shuffler(fixture.experience, 1, pool);
            shuffler.beginRollout(fixture.storage.trajectories());
            shuffler.shuffle(new Random(1));
            Minibatch all = shuffler.minibatch(0, 1);
            return IntStream.range(0, all.size()).mapToObj(all::slot).toList();
        }
    }
}
