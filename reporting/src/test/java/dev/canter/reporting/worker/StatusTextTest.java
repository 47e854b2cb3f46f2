package dev.canter.reporting.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.reporting.RunState;
import dev.canter.reporting.RunStatus;
import java.util.Map;
import java.util.OptionalDouble;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class StatusTextTest {
    private static RunStatus status(long steps, double speed, double reward, double left) {
        Map<String, Double> split = Map.of("environments", 30.0, "learning", 60.0, "evaluation", 10.0);
        return new RunStatus(
                RunState.RUNNING,
                1,
                steps,
                7,
                0.429,
                100,
                speed,
                OptionalDouble.of(left),
                OptionalDouble.of(reward),
                9,
                split);
    }

    @Test
    void theBarAndTheLineShowReturnSpeedAndTimeLeft() {
        RunStatus status = status(1_234_567, 999_600, -123.456, 3725);

        assertThat(StatusText.bar(status, false))
                .isEqualTo(" 42% #####---------  1.23M steps  return -123.5  1.00M steps/s  1h 02m left");
        assertThat(StatusText.line(status))
                .isEqualTo("42%  step 1234567  update 7  return -123.5  episodes 9  1.00M steps/s  1h 02m left  1m 40s"
                        + " (environments 30%, inference 0%, learning 60%, peers 0%, evaluation 10%, gc 0%)");
    }

    @Property(seed = "1", tries = 300, edgeCases = EdgeCasesMode.NONE)
    void theBarNeverWrapsAtEightyColumns(
            @ForAll @LongRange(min = 0) long steps, @ForAll double speed, @ForAll double reward, @ForAll double left) {
        assertThat(StatusText.bar(status(steps, speed, reward, left), true)).hasSizeLessThan(80);
    }
}
