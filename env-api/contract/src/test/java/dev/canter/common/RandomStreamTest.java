package dev.canter.common;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.canter.common.RandomStream.Purpose;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.random.RandomGeneratorFactory;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class RandomStreamTest {
    @Test
    void itIsXoroshiro128PlusPlusAsTheJdkHasIt() throws IOException {
        RandomStream stream = new RandomStream(1, Purpose.ACTIONS, 2);
        RandomGenerator jdk = RandomGeneratorFactory.of("Xoroshiro128PlusPlus").create(saved(stream));

        assertThat(stream.longs(100).toArray()).isEqualTo(jdk.longs(100).toArray());
    }

    @Test
    void noTwoSeedsPurposesIndicesOrRoundsShareAStream() {
        RandomStream stream = new RandomStream(0, Purpose.ACTIONS, 0);
        List<Long> firstDraws = new ArrayList<>();
        for (Purpose purpose : Purpose.values()) {
            for (int i = 0; i < 512; i++) {
                stream.reseed(i % 8, purpose, i / 8 % 8, i / 64);
                firstDraws.add(stream.nextLong());
            }
        }

        assertThat(Set.copyOf(firstDraws)).hasSameSizeAs(firstDraws);
    }

    @Test
    void aLoadedStreamContinuesWhereItWasSaved() throws IOException {
        RandomStream stream = new RandomStream(1, Purpose.ACTIONS, 0);
        stream.nextGaussian();
        RandomStream loaded = new RandomStream(2, Purpose.STAGGER, 3);

        loaded.load(new DataInputStream(new ByteArrayInputStream(saved(stream))));

        assertThat(loaded.nextGaussian()).isEqualTo(stream.nextGaussian());
    }

    @Test
    void gaussiansHaveTheirMeanSpreadAndTails() {
        RandomStream stream = new RandomStream(1, Purpose.ACTIONS, 0);
        double[] draws = DoubleStream.generate(() -> stream.nextGaussian(3, 2))
                .limit(100_000)
                .toArray();

        assertThat(Arrays.stream(draws).average().orElseThrow()).isCloseTo(3, within(0.02));
        assertThat(Arrays.stream(draws).map(x -> (x - 3) * (x - 3)).average().orElseThrow())
                .isCloseTo(4, within(0.06));
        assertThat(Arrays.stream(draws).filter(x -> Math.abs(x - 3) > 4).count())
                .isCloseTo(4_550, within(200L));
    }

    private static byte[] saved(RandomStream stream) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        stream.save(new DataOutputStream(bytes));
        return bytes.toByteArray();
    }
}
