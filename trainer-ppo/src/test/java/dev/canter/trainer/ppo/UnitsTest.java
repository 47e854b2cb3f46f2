package dev.canter.trainer.ppo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.canter.env.Action;
import dev.canter.env.Env;
import dev.canter.env.Episode;
import dev.canter.env.Observation;
import dev.canter.env.Saveable;
import dev.canter.env.Step;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import dev.canter.trainer.ThreadRanks;
import dev.canter.trainer.TinyRuns;
import dev.canter.trainer.Training;
import dev.canter.trainer.TrainingResult;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import java.util.UUID;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A task that is stated in other units is learned in the same way. */
class UnitsTest {
    private static final Units PLAIN = new Units(1, 0, 1, 10, 1, 1);

    @TempDir
    Path folder;

    /** Readings and rewards are shifted, and then multiplied. */
    private record Units(double reading, double bias, double pay, double income, double second, double push) {}

    /** Pays for a push that matches the reading, five times. The second reading is constant. */
    private static final class Gauge implements Env, Saveable {
        private final Units units;
        private float level;
        private int steps;

        Gauge(Units units) {
            this.units = units;
        }

        @Override
        public EnvSpec spec() {
            return EnvSpec.of(
                    ObservationSpace.vector(2), ActionSpace.continuous(1, (float) -units.push, (float) units.push));
        }

        @Override
        public void reset(Episode episode) {
            level = episode.random().nextFloat(-1, 1);
            steps = 0;
        }

        @Override
        public void step(Action action, Step step) {
            step.reward(units.pay * (units.income - Math.abs(action.continuous() / units.push - level)));
            step.duration(units.second);
            level = step.random().nextFloat(-1, 1);
            if (++steps == 5) step.terminate();
        }

        @Override
        public void observe(Observation out) {
            out.put((float) (units.reading * (level + units.bias)), (float) units.reading);
        }

        @Override
        public void save(DataOutput out) throws IOException {
            out.writeFloat(level);
            out.writeInt(steps);
        }

        @Override
        public void load(DataInput in) throws IOException {
            level = in.readFloat();
            steps = in.readInt();
        }
    }

    static LongStream seeds() {
        return LongStream.range(0, 3);
    }

    /** Multiplying by a power of two rounds nothing. */
    @ParameterizedTest
    @MethodSource("seeds")
    void unitsThatArePowersOfTwoGiveTheSameWeightsToTheBit(long seed) {
        double[] unit = new Random(seed)
                .ints(4, -60, 60)
                .mapToDouble(n -> Math.scalb(1.0, n))
                .toArray();
        var other = new Units(unit[0], PLAIN.bias, unit[1], PLAIN.income, unit[2], unit[3]);

        assertThat(weights(training(other).seed(seed).run()))
                .containsExactly(weights(training(PLAIN).seed(seed).run()));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anyUnitsAndShiftsGiveTheSameWeightsButForRounding(long seed) {
        var random = new Random(seed);
        double[] unit = random.doubles(4, -12, 12).map(n -> Math.pow(10, n)).toArray();
        double income = random.nextDouble(10, 100) * (seed % 2 == 0 ? 1 : -1);
        var other = new Units(unit[0], random.nextDouble(-100, 100), unit[1], income, unit[2], unit[3]);

        assertThat(weights(training(other).seed(seed).run()))
                .containsExactly(weights(training(PLAIN).seed(seed).run()), within(1e-3f));
    }

    @Test
    void ranksShareTheUnits() {
        var other = new Units(0x1p-30, 0, 0x1p40, 10, 1024, 128);
        Path first = folder.resolve("first");
        Path second = folder.resolve("second");

        assertThat(weights(ThreadRanks.train(2, _ -> training(other).runFolder(first))))
                .containsExactly(
                        weights(ThreadRanks.train(2, _ -> training(PLAIN).runFolder(second))));
    }

    @Test
    void aResumeKeepsTheUnitsThatTheRunFound() throws IOException {
        var units = new Units(1e-6, 3, 1e9, 100, 1000, 50);
        Path run = folder.resolve("stopped");
        TinyRuns.stopAfter(2, training(units).runFolder(run));

        assertThat(TinyRuns.state(training(units).runFolder(run).run()))
                .isEqualTo(TinyRuns.state(training(units).run()));
        assertThat(TinyRuns.log(run)).contains("rl.ppo.gamma was the discount for a duration of 1000");
    }

    private Training.Builder training(Units units) {
        return TinyRuns.tiny(
                        () -> new Gauge(units), folder.resolve(UUID.randomUUID().toString()))
                .learningRate(0.01);
    }

    /** The first layer of the actor, which every part of learning has a say in. */
    private static float[] weights(TrainingResult result) {
        return TinyRuns.state(result).get("policy.actor.hidden.0.weight").floats();
    }
}
