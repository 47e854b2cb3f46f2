package dev.canter.backends.nav.episodes;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/**
 * The order in which one row plays its episodes in training. It behaves like Habitat's episode iterator, but stores a
 * few numbers for each scene instead of a shuffled list. A pass plays each of the row's episodes once.
 */
public final class EpisodeOrder {
    private static final int NONE = -1;

    private final OrderSettings settings;
    private final EpisodeSet episodes;
    /** The row's scenes. The arrays below are parallel to this one, and {@link #current} is an index into it. */
    private final int[] scenes;
    /** How many episodes of each scene are in a pass. */
    private final int[] quotas;

    /** How many of those have not been played in this pass. */
    private final int[] remaining;
    /** The number of the forced switch that sent each scene to the back of this pass, or 0 if none did. */
    private final long[] deferred;

    /** The shuffle key that picks a scene's episodes under {@code num_episode_sample}. {@link #passKey} orders them. */
    private long sampleKey;

    private long passKey;
    private long switches;
    private int current = NONE;
    private int index;
    private long episodesInScene;
    private long stepsInScene;
    private long stepLimit;

    public EpisodeOrder(OrderSettings settings, EpisodeSet episodes, int[] scenes, RandomGenerator random) {
        this(settings, episodes, scenes);
        sampleKey = random.nextLong();
        Arrays.setAll(remaining, i -> episodes.count(scenes[i]));
        long total = Arrays.stream(remaining).asLongStream().sum();
        if (settings.numEpisodeSample() == -1 || settings.numEpisodeSample() >= total) {
            System.arraycopy(remaining, 0, quotas, 0, remaining.length);
        } else {
            for (int sampled = 0; sampled < settings.numEpisodeSample(); sampled++) {
                int i = sampleScene(random);
                remaining[i]--;
                quotas[i]++;
            }
        }
        Arrays.fill(remaining, 0);
        sampleStepLimit(random);
    }

    private EpisodeOrder(OrderSettings settings, EpisodeSet episodes, int[] scenes) {
        this.settings = settings;
        this.episodes = episodes;
        this.scenes = scenes;
        quotas = new int[scenes.length];
        remaining = new int[scenes.length];
        deferred = new long[scenes.length];
    }

    /** The current episode's scene, as an index into {@link EpisodeSet#scenes()}. */
    public int scene() {
        return scenes[current];
    }

    /** The current episode's index within its scene. */
    public int index() {
        return index;
    }

    public long passLength() {
        return Arrays.stream(quotas).asLongStream().sum();
    }

    public void countStep() {
        stepsInScene++;
    }

    /** Advances to the next episode. */
    public void next(RandomGenerator random) {
        boolean forced = (settings.maxSceneRepeatEpisodes() > 0 && episodesInScene >= settings.maxSceneRepeatEpisodes())
                || (settings.maxSceneRepeatSteps() > 0 && stepsInScene >= stepLimit);
        boolean grouped = settings.groupByScene() || !settings.shuffle();
        int before = current;
        if (forced) {
            deferred[current] = ++switches;
            sampleStepLimit(random);
        }
        if (forced || !grouped || current == NONE || remaining[current] == 0) current = chooseScene(random);
        if (!grouped) Arrays.fill(deferred, 0);
        if (forced || current != before) {
            episodesInScene = 0;
            stepsInScene = 0;
        }
        episodesInScene++;
        int count = episodes.count(scene());
        int next = quotas[current] - remaining[current]--;
        if (settings.shuffle()) next = Shuffle.at(next, quotas[current], passKey + current);
        index = quotas[current] == count ? next : Shuffle.at(next, count, sampleKey + current);
    }

    /** Chooses a scene with episodes left, and starts a new pass if there is none. Deferred scenes come last. */
    private int chooseScene(RandomGenerator random) {
        int first = NONE;
        for (int i = 0; i < scenes.length; i++) {
            if (remaining[i] > 0 && (first == NONE || deferred[i] < deferred[first])) first = i;
        }
        if (first != NONE) return deferred[first] == 0 && settings.shuffle() ? sampleScene(random) : first;
        System.arraycopy(quotas, 0, remaining, 0, remaining.length);
        Arrays.fill(deferred, 0);
        passKey = random.nextLong();
        return chooseScene(random);
    }

    /** A random scene that has not been deferred, with a chance in proportion to the episodes that it has left. */
    private int sampleScene(RandomGenerator random) {
        long total = 0;
        for (int i = 0; i < scenes.length; i++) total += deferred[i] == 0 ? remaining[i] : 0;
        long pick = random.nextLong(total);
        for (int i = 0; ; i++) {
            pick -= deferred[i] == 0 ? remaining[i] : 0;
            if (pick < 0) return i;
        }
    }

    private void sampleStepLimit(RandomGenerator random) {
        long spread = (long) (Math.max(0, settings.maxSceneRepeatSteps()) * settings.stepRepetitionRange());
        stepLimit = settings.maxSceneRepeatSteps() + random.nextLong(-spread, spread + 1);
    }

    public void save(DataOutput out) throws IOException {
        out.writeInt(scenes.length);
        for (int scene : scenes) out.writeInt(scene);
        for (int i = 0; i < scenes.length; i++) {
            out.writeInt(quotas[i]);
            out.writeInt(remaining[i]);
            out.writeLong(deferred[i]);
        }
        long[] values = {sampleKey, passKey, switches, current, index, episodesInScene, stepsInScene, stepLimit};
        for (long value : values) out.writeLong(value);
    }

    public static EpisodeOrder load(OrderSettings settings, EpisodeSet episodes, DataInput in) throws IOException {
        int[] scenes = new int[in.readInt()];
        for (int i = 0; i < scenes.length; i++) scenes[i] = in.readInt();
        var order = new EpisodeOrder(settings, episodes, scenes);
        for (int i = 0; i < scenes.length; i++) {
            order.quotas[i] = in.readInt();
            order.remaining[i] = in.readInt();
            order.deferred[i] = in.readLong();
        }
        order.sampleKey = in.readLong();
        order.passKey = in.readLong();
        order.switches = in.readLong();
        order.current = (int) in.readLong();
        order.index = (int) in.readLong();
        order.episodesInScene = in.readLong();
        order.stepsInScene = in.readLong();
        order.stepLimit = in.readLong();
        return order;
    }
}
