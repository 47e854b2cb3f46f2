package dev.canter.env;

import static dev.canter.env.Traces.actions;
import static dev.canter.env.Traces.describe;
import static dev.canter.env.Traces.run;
import static dev.canter.env.Traces.shards;
import static dev.canter.env.Traces.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.ParallelFor;
import dev.canter.env.space.Actions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class RepeatabilityTest {
    @Test
    void theSeedDecidesEverything() {
        List<String> trace = run(RandomWalkEnv.vector(3, 7), 60);

        assertThat(trace.get(0)).contains("TERMINATED", "TRUNCATED");
        assertThat(trace)
                .isEqualTo(run(RandomWalkEnv.vector(3, 7), 60))
                .doesNotContainAnyElementsOf(run(RandomWalkEnv.vector(3, 8), 60));
    }

    @Test
    void anUnseededRunCanBeRepeatedFromTheSeedItDrew() {
        VectorEnv env = VectorEnv.of(RandomWalkEnv::new, new Shard(2, new EnvOptions(-1)));
        long seed = env.shard().options().seed();

        assertThat(seed).isNotNegative().isNotEqualTo(new EnvOptions(-1).seed());
        assertThat(run(env, 30)).isEqualTo(run(RandomWalkEnv.vector(2, seed), 30));
    }

    @Property(tries = 15, seed = "1")
    void anySplitIntoShardsOnAnyThreadsGivesTheSameRows(
            @ForAll @Size(min = 1, max = 9) List<@IntRange(min = 1, max = 4) Integer> sizes) {
        EnvOptions options = new EnvOptions(3).withStaggerStarts(true);
        int rows = sizes.stream().mapToInt(size -> size).sum();
        List<String> whole = run(shards(options, List.of(rows)).get(0), 25);

        for (int threads : new int[] {1, 2, 7}) {
            List<VectorEnv> shards = shards(options, sizes);
            String[] traces = new String[rows];
            Arrays.fill(traces, "");
            try (ParallelFor pool = new ParallelFor(threads)) {
                for (int step = 0; step < 25; step++) {
                    pool.run(shards.size(), (index, worker) -> {
                        int row = shards.get(index).shard().firstRow();
                        for (String trace : run(shards.get(index), 1)) traces[row++] += trace;
                    });
                }
            }
            assertThat(traces).containsExactlyElementsOf(whole);
        }
    }

    @Test
    void oneRowsActionsAndResetsDoNotReachTheOthers() {
        VectorEnv calm = RandomWalkEnv.vector(3, 1);
        VectorEnv meddled = RandomWalkEnv.vector(3, 1);

        for (int step = 0; step < 40; step++) {
            Actions actions = actions(meddled);
            actions.continuous()[1] = 1;
            meddled.step(actions);
            if (step % 7 == 0) meddled.reset(1);
            calm.step(actions(calm));

            assertThat(describe(meddled.state(), 0)).isEqualTo(describe(calm.state(), 0));
            assertThat(describe(meddled.state(), 1)).isNotEqualTo(describe(calm.state(), 1));
            assertThat(describe(meddled.state(), 2)).isEqualTo(describe(calm.state(), 2));
        }
    }

    @Test
    void neighbouringSeedsRowsAndNumberedEpisodesShareNoStream() {
        List<Double> firstDraws = new ArrayList<>();
        for (long seed = 0; seed < 2; seed++) {
            VectorEnv env = ScriptedEnv.vector(
                    new Shard(500, new EnvOptions(seed)),
                    it -> it.onReset =
                            episode -> firstDraws.add(episode.random().nextDouble()));
            env.initialize();
            for (int episode = 0; episode < 500; episode++) env.resetToEpisode(episode, episode);
        }

        assertThat(firstDraws).hasSize(2000).doesNotHaveDuplicates();
        assertThat(firstDraws.stream().collect(Collectors.groupingBy(draw -> (int) (draw * 10), Collectors.counting())))
                .hasSize(10)
                .allSatisfy((key, count) -> assertThat(count).isBetween(150L, 250L));
    }

    @Test
    void aNumberedEpisodeIsTheSameInAnyRowAfterAnyHistory() {
        VectorEnv fresh = RandomWalkEnv.vector(1, 5);
        VectorEnv used = VectorEnv.of(RandomWalkEnv::new, new Shard(40, 3, new EnvOptions(5).withStaggerStarts(true)));
        run(used, 13);
        used.resetToEpisode(2, 6);

        assertThat(describe(used.resetToEpisode(2, 7), 2)).isEqualTo(describe(fresh.resetToEpisode(0, 7), 0));
        for (int step = 0; step < 20; step++) {
            assertThat(describe(step(used), 2)).isEqualTo(describe(step(fresh), 0));
        }
        assertThat(describe(used.resetToEpisode(2, 8), 2)).isNotEqualTo(describe(fresh.resetToEpisode(0, 7), 0));
    }

    @Test
    void onlyTheResetThatAsksForAnEpisodeHasItsNumber() {
        List<String> seen = new ArrayList<>();
        VectorEnv env = ScriptedEnv.vector(new Shard(4, 1, new EnvOptions(1)), it -> {
            it.onReset = episode -> seen.add(episode.row() + ":" + (episode.hasNumber() ? episode.number() : "any"));
            it.at(1, Step::terminate);
        });

        env.resetToEpisode(0, 12);
        step(env);

        assertThat(seen).containsExactly("4:any", "4:12", "4:any");
        assertThatThrownBy(() -> env.resetToEpisode(0, -1)).isInstanceOf(IllegalArgumentException.class);
    }
}
