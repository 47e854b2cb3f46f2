package dev.canter.env.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.common.internal.Failures;
import dev.canter.env.EnvFactory;
import dev.canter.env.NoParameters;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import dev.canter.env.space.EnvSpec;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BrokenEnvironmentsTest {
    @AfterEach
    void releaseWhatLeaked() {
        Failures.closeAll(List.copyOf(FaultyEnv.LEAKED));
        FaultyEnv.LEAKED.clear();
    }

    @Tag("slow")
    @ParameterizedTest(name = "{0} fails {1}")
    @CsvSource(delimiter = '|', textBlock = """
            RESET_THROWS        | 1       | no map
            NAN_AT_START        | 1       | place[0] is NaN after a reset
            STEP_THROWS         | 6       | FaultyEnv.step(FaultyEnv.java:
            NAN_LATER           | 21      | the reward is NaN
            WRONG_WIDTH_LATER   | 21      | observe() gave 3 float32 values
            NO_LEGAL_OPTION     | 21      | allows no option
            UNSEEDED            | 3       | in a second run with the same seed
            STATIC_GENERATOR    | 3       | observation place[0]
            STATIC_POSITION     | 5       | with other actions and extra resets in row
            THREAD_LOCAL        | 4       | on threads of their own
            OWN_TIME_LIMIT      | 8       | still truncates every row on step 30
            STUCK_ENDING        | 9 16    | after row 0 has ended once
            LEFTOVER_ACTION     | 16      | observation last[0]
            OWN_GENERATOR       | 16 38   | in episode 7 after other episodes
            EPISODE_BY_ROW      | 16      | played by another row
            CANNOT_RECOVER      | 22      | a step is under way
            SAVE_MISSES_A_FIELD | 38      | observation place[1]
            SAVE_ROUNDS         | 38      | after going back to step
            SAVE_DRAWS          | 32 38   | with a guard
            LOAD_READS_TOO_MUCH | 38      | load() reads more than save() wrote
            PAINT_DRAWS         | 34      | with pictures taken
            NO_FRAME_RATE       | 35      | stepSeconds()
            CLOSE_THROWS        | 40      | the door is stuck
            """)
    void aMistakeInAnEnvFailsItsStatement(FaultyEnv.Mistake mistake, String statements, String seen) {
        ReportAssertions.assertFails(
                ReportAssertions.check(Conformance.of(() -> new FaultyEnv(mistake))), statements, seen);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({"LEAVES_A_THREAD, leaked-heartbeat outlives", "LEAVES_A_FILE, .map"})
    void whatOutlivesAShardIsFound(FaultyEnv.Mistake mistake, String seen) {
        ReportAssertions.assertFails(
                ReportAssertions.check(
                        Conformance.of(() -> new FaultyEnv(mistake)).only(40)),
                "40",
                seen);
    }

    @ParameterizedTest(name = "{0} fails {1}")
    @CsvSource(delimiter = '|', textBlock = """
            REWARD_IN_RESET  | 11            | the reward is 0.0
            FLAG_IN_RESET    | 15 8 11 16 18 | after a reset, terminated
            LOCAL_ROW_NUMBER | 4 16          | with the rows in 2 shards
            ONE_GENERATOR    | 5             | with other actions and extra resets in row 0
            RESET_WRITES_ALL | 14 5 16       | after a reset of rows [0, 2]
            INFO_FOR_ALL     | 14            | the reset info has changed
            PROBE_DRAWS      | 37            | after its diagnostics were asked for
            """)
    void aMistakeInABatchFailsItsStatement(FaultyVectorEnv.Mistake mistake, String statements, String seen) {
        ReportAssertions.assertFails(
                ReportAssertions.check(Conformance.ofShards(shard -> new FaultyVectorEnv(mistake, shard))),
                statements,
                seen);
    }

    @Test
    void aFactoryMustDeclareTheSpecOfItsShards() {
        var factory = new EnvFactory<NoParameters>() {
            @Override
            public String name() {
                return "herd";
            }

            @Override
            public Class<NoParameters> parameterType() {
                return NoParameters.class;
            }

            @Override
            public VectorEnv create(NoParameters parameters, Shard shard) {
                return new FaultyVectorEnv(FaultyVectorEnv.Mistake.NONE, shard);
            }

            @Override
            public EnvSpec spec(NoParameters parameters) {
                return FaultyVectorEnv.SPEC.withMetrics("forgotten");
            }
        };

        ReportAssertions.assertFails(ReportAssertions.check(Conformance.of(factory)), "1", "the spec of a shard");
    }

    @Test
    void comparisonsAreSetAsideWhenRunsDoNotRepeat() {
        ConformanceReport report =
                ReportAssertions.check(Conformance.of(() -> new FaultyEnv(FaultyEnv.Mistake.UNSEEDED)));

        assertThat(report.finding(38).verdict()).isEqualTo(Verdict.NOT_APPLICABLE);
        assertThat(report.finding(38).detail()).contains("needs statement 3");
        assertThat(ReportAssertions.numbers(report, Verdict.PASSED)).contains(1, 6, 8, 21, 40);
    }
}
