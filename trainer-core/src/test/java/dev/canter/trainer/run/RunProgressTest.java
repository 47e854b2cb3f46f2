package dev.canter.trainer.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.trainer.config.RunConfig;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RunProgressTest {
    private static RunProgress progressAt(RunConfig config, long steps, long updates) {
        var progress = new RunProgress(config);
        progress.moveTo(steps, updates);
        return progress;
    }

    private static List<Long> checkpoints(RunProgress progress, long stepsPerUpdate) {
        List<Long> updates = new ArrayList<>();
        while (!progress.isBudgetSpent()) {
            progress.advance(stepsPerUpdate);
            if (progress.reachedCheckpoint()) updates.add(progress.updates());
        }
        return updates;
    }

    @Test
    void countedCheckpointsFallOnFixedMarksWithTheLastAtTheEnd() {
        RunConfig config = Configs.of("num_updates=1000", "num_checkpoints=4").run();

        assertThat(checkpoints(progressAt(config, 0, 0), 7)).containsExactly(250L, 500L, 750L, 1000L);
        assertThat(checkpoints(progressAt(config, 3500, 500), 7)).containsExactly(750L, 1000L);
    }

    @Test
    void marksDoNotDriftWhenUpdatesOvershootThem() {
        var progress = progressAt(
                Configs.of("total_num_steps=1000", "num_checkpoints=4").run(), 0, 0);

        assertThat(checkpoints(progress, 120)).containsExactly(3L, 5L, 7L, 9L);
        assertThat(progress.fraction()).isEqualTo(1);
    }

    @Test
    void anIntervalCountsUpdatesSinceTheRunFirstStarted() {
        RunConfig config = Configs.of("num_updates=10", "checkpoint_interval=3").run();

        assertThat(checkpoints(progressAt(config, 4, 4), 1)).containsExactly(6L, 9L);
    }

    @Test
    void theLargestBudgetsDoNotOverflow() {
        RunConfig config =
                Configs.of("total_num_steps=8e18", "num_checkpoints=4").run();

        assertThat(checkpoints(progressAt(config, 0, 0), 1_000_000_000_000_000_000L))
                .containsExactly(2L, 4L, 6L, 8L);
    }
}
