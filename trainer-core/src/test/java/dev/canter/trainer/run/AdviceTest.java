package dev.canter.trainer.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.env.space.ActionSpace;
import dev.canter.trainer.config.Config;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdviceTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            threads=8 | 60 | learning=50 | 8 threads took turns on 2 cores; try threads=2
            seed=1 | 2 | learning=1 | Start-up bounded
            seed=1 | 60 | environments=42 learning=9 | 70% of the time went to environments
            seed=1 | 60 | environments=42 learning=9 | try trainer_name=ver
            seed=1 | 60 | checkpoints=18 learning=30 | checkpoints; try a lower num_checkpoints
            seed=1 | 60 | peers=20 learning=30 | rl.ddppo.sync_frac
            seed=1 | 60 | inference=40 learning=15 | try more num_environments
            seed=1 | 60 | learning=54 inference=3 | learning; for speed try a lower rl.ppo.ppo_epoch
            rl.ppo.num_mini_batch=64 | 60 | learning=54 | 32 steps are slow, so for speed try rl.ppo.num_mini_batch=8
            num_environments=14 | 60 | learning=54 | try rl.ppo.num_mini_batch=7
            rl.ppo.num_steps=100 | 60 | learning=54 | try rl.ppo.num_mini_batch=4
            device=cuda | 60 | inference=40 | try more num_environments, or fewer threads
            device=cuda | 60 | learning=54 | minibatches of 256 steps leave a GPU mostly idle
                    """)
    void timingsNameTheBoundAndARemedy(String setting, double seconds, String parts, String advice) {
        Map<String, Double> split = Stream.of(parts.split(" "))
                .map(part -> part.split("="))
                .collect(Collectors.toMap(part -> part[0], part -> Double.valueOf(part[1])));
        Config config = Configs.of("threads=2", setting);

        assertThat(new SpeedAdvice(config, 2, seconds, split, 1000, Optional::empty).advice())
                .contains(advice);
    }

    @ParameterizedTest
    @CsvSource({"learning, 100000, true", "learning, 10000000, false", "environments, 100000, false"})
    void aGpuIsAdvisedOnlyWhereTheNetworkIsSlow(String part, long steps, boolean advised) {
        var advice =
                new SpeedAdvice(Configs.of("threads=2"), 2, 60, Map.of(part, 54.0), steps, () -> Optional.of("cuda"));

        assertThat(advice.advice().endsWith("try device=cuda")).isEqualTo(advised);
    }

    @Test
    void entropyCountsAsCollapsedOnlyIfItFellEarlyAndStayedDown() {
        ActionSpace four = ActionSpace.discrete(4);

        assertThat(follow(four, "dist_entropy", 1.3, 0.02, 0.01, 0.01, 0.01))
                .get()
                .asString()
                .contains("collapsed 40% into", "entropy_coef");
        assertThat(follow(four, "dist_entropy", 1.3, 0.02, 0.4, 0.01, 0.01)).isEmpty();
        assertThat(follow(four, "dist_entropy", 1.3, 0.03, 0.03, 0.03, 0.03)).isEmpty();
    }

    @Test
    void negativeEntropyIsOrdinaryForContinuousActions() {
        ActionSpace two = ActionSpace.continuous(2, -1, 1);

        assertThat(follow(two, "dist_entropy", -3, -3, -3)).isEmpty();
        assertThat(follow(two, "dist_entropy", -6, -6, -6)).isPresent();
    }

    @Test
    void largeStepsAndMissingEpisodesAreNamed() {
        ActionSpace two = ActionSpace.discrete(2);

        assertThat(follow(two, "approx_kl", 0.1, 0.4)).get().asString().contains("mean KL of 0.25", "rl.ppo.lr");
        assertThat(follow(two, "approx_kl", 0.01, 0.02)).isEmpty();
        assertThat(new LearningAdvice(two).advice(0, false)).get().asString().contains("No episode ended");
        assertThat(new LearningAdvice(two).advice(3, false)).get().asString().contains("only the short ones");
    }

    private static Optional<String> follow(ActionSpace actions, String metric, double... values) {
        var symptoms = new LearningAdvice(actions);
        for (int i = 0; i < values.length; i++) symptoms.observe((i + 1.0) / values.length, Map.of(metric, values[i]));
        return symptoms.advice(10, true);
    }
}
