package dev.canter.env;

import static dev.canter.env.Traces.observation;
import static dev.canter.env.Traces.repeat;
import static dev.canter.env.Traces.run;
import static dev.canter.env.Traces.shards;
import static dev.canter.env.Traces.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrainingStateTest {
    @Property(tries = 30, seed = "1")
    void rowsSavedFromOneSplitContinueExactlyInAnother(
            @ForAll @Size(min = 1, max = 4) List<@IntRange(min = 1, max = 4) Integer> sizes,
            @ForAll @IntRange(max = 25) int steps) {
        EnvOptions options = new EnvOptions(3).withStaggerStarts(true);
        List<byte[]> saved = new ArrayList<>();
        List<String> unbroken = new ArrayList<>();
        for (VectorEnv shard : shards(options, sizes)) {
            run(shard, steps);
            saved.addAll(shard.exportState().rows());
            unbroken.addAll(continuation(shard));
        }

        List<String> resumed = new ArrayList<>();
        for (VectorEnv shard : shards(options, reversed(sizes))) {
            TrainingState part = new TrainingState(steps, saved.subList(resumed.size(), resumed.size() + shard.rows()));
            shard.importState(part);
            assertThat(shard.exportState()).isEqualTo(part).hasSameHashCodeAs(part);
            resumed.addAll(continuation(shard));
        }

        assertThat(resumed).isEqualTo(unbroken);
    }

    private static List<String> continuation(VectorEnv env) {
        EnvState state = env.state();
        List<String> starts = IntStream.range(0, env.rows())
                .mapToObj(row -> observation(state.observations(), row)
                        + state.resetInfo().get("start")[row])
                .toList();
        List<String> steps = run(env, 25);
        return IntStream.range(0, env.rows())
                .mapToObj(row -> starts.get(row) + steps.get(row))
                .toList();
    }

    @Test
    void savingDoesNotDisturbARun() {
        VectorEnv env = RandomWalkEnv.vector(2, 1);
        VectorEnv twin = RandomWalkEnv.vector(2, 1);

        for (int i = 0; i < 10; i++) {
            env.exportState();
            assertThat(run(env, 3)).isEqualTo(run(twin, 3));
        }
    }

    @Test
    void aRowThatAwaitedItsResetStillDoes() {
        VectorEnv env = VectorEnv.of(RandomWalkEnv::new, new Shard(1, new EnvOptions(1).withMaxEpisodeSteps(1)));
        env.setAutoReset(false);
        step(env);
        VectorEnv resumed = RandomWalkEnv.vector(1, 1);

        resumed.importState(env.exportState());

        assertThatThrownBy(() -> step(resumed))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("[0]");
    }

    @Test
    void withoutSavingOnlyTheCounterReturnsAndTheEpisodesAreNew() {
        List<Long> draws = new ArrayList<>();
        Supplier<VectorEnv> build = () -> ScriptedEnv.vector(
                2, it -> it.onReset = episode -> draws.add(episode.random().nextLong()));
        VectorEnv env = build.get();
        repeat(env, 5);
        TrainingState saved = env.exportState();
        VectorEnv resumed = build.get();

        EnvState state = resumed.importState(saved);

        assertThat(env.canSaveState()).isFalse();
        assertThat(saved).isEqualTo(new TrainingState(5, List.of()));
        assertThat(resumed.stepCounter()).isEqualTo(5);
        assertThat(state.steps(0)).isZero();
        assertThat(draws).hasSize(4).doesNotHaveDuplicates();
        build.get().importState(saved);
        assertThat(draws.subList(4, 6)).as("a resume is repeatable").isEqualTo(draws.subList(2, 4));
    }

    @Test
    void anyDamageIsRefusedWithNothingChanged() {
        VectorEnv env = RandomWalkEnv.vector(2, 1);
        VectorEnv twin = RandomWalkEnv.vector(2, 1);
        List<byte[]> rows = RandomWalkEnv.vector(2, 9).exportState().rows();
        byte[] good = rows.get(1);

        for (int at = 0; at < good.length; at++) {
            byte[] flipped = good.clone();
            flipped[at] ^= 4;
            for (byte[] damaged : List.of(flipped, Arrays.copyOf(good, at))) {
                assertRefused(env, List.of(rows.get(0), damaged), "environment 1 is damaged");
            }
        }

        assertThat(run(env, 10)).isEqualTo(run(twin, 10));
    }

    @Test
    void rowsOfAnotherPlaceOrEnvironmentAreRefused() {
        List<byte[]> rows = RandomWalkEnv.vector(2, 1).exportState().rows();

        assertRefused(RandomWalkEnv.vector(3, 1), rows, "has 2 environments, but the shard has 3");
        assertRefused(RandomWalkEnv.vector(2, 1), reversed(rows), "environment 0 is that of environment 1");
        assertRefused(new ScriptedVectorEnv(2), rows, "cannot load them");
        assertRefused(VectorEnv.of(() -> new Lopsided(0), new Shard(2, new EnvOptions(1))), rows, "other observations");
        assertThatThrownBy(() -> new TrainingState(-1, rows)).isInstanceOf(BadInputException.class);
    }

    private static <T> List<T> reversed(List<T> items) {
        List<T> copy = new ArrayList<>(items);
        Collections.reverse(copy);
        return copy;
    }

    private static void assertRefused(VectorEnv env, List<byte[]> rows, String problem) {
        assertThatThrownBy(() -> env.importState(new TrainingState(7, rows)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(problem);
    }

    @ParameterizedTest
    @CsvSource({"1, left 3 bytes unread", "5, reads more than save() wrote"})
    void aLoadThatDisagreesWithItsSaveIsNamed(int bytesRead, String problem) {
        VectorEnv env = VectorEnv.of(() -> new Lopsided(bytesRead), new Shard(6, 1, new EnvOptions(1)));

        assertThatThrownBy(() -> env.importState(env.exportState()))
                .isInstanceOf(EnvException.class)
                .hasMessageContainingAll(problem, "environment 6");
        assertThatThrownBy(() -> step(env)).isInstanceOf(IllegalStateException.class);
    }

    private static final class Lopsided extends ScriptedEnv implements Saveable {
        private final int bytesRead;

        Lopsided(int bytesRead) {
            this.bytesRead = bytesRead;
        }

        @Override
        public void save(DataOutput out) throws IOException {
            out.writeInt(count);
        }

        @Override
        public void load(DataInput in) throws IOException {
            in.readFully(new byte[bytesRead]);
        }
    }
}
