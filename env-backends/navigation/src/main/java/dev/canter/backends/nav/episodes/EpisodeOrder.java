package dev.canter.backends.nav.episodes;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** Habitat's episode iterator for one row, in a few numbers for each scene. A pass plays each episode once. */
public final class EpisodeOrder {
    private static final int NONE = -1;

    private final OrderSettings settings;
    private final Episodes episodes;
    private final int[] hand;
    /** For each scene of the hand: its episodes in a pass, and how many of them are still to come. */
    private final int[] quotas;

    private final int[] left;
    /** When each scene was sent to the back of the pass; 0 if it was not. */
    private final long[] deferred;

    private long sampleKey;
    private long passKey;
    private long switches;
    private int current = NONE;
    private int index;
    private long episodesHere;
    private long stepsHere;
    private long stepLimit;

    public EpisodeOrder(OrderSettings settings, Episodes episodes, int[] hand, RandomGenerator random) {
        this(settings, episodes, hand);
        sampleKey = random.nextLong();
        Arrays.setAll(left, place -> episodes.count(hand[place]));
        long all = Arrays.stream(left).asLongStream().sum();
        if (settings.numEpisodeSample() == -1 || settings.numEpisodeSample() >= all) {
            System.arraycopy(left, 0, quotas, 0, left.length);
        } else {
            for (int i = 0; i < settings.numEpisodeSample(); i++) {
                int place = drawScene(random);
                left[place]--;
                quotas[place]++;
            }
        }
        Arrays.fill(left, 0);
        drawStepLimit(random);
    }

    private EpisodeOrder(OrderSettings settings, Episodes episodes, int[] hand) {
        this.settings = settings;
        this.episodes = episodes;
        this.hand = hand;
        quotas = new int[hand.length];
        left = new int[hand.length];
        deferred = new long[hand.length];
    }

    public int scene() {
        return hand[current];
    }

    /** The episode's place in its scene. */
    public int index() {
        return index;
    }

    public long passLength() {
        return Arrays.stream(quotas).asLongStream().sum();
    }

    public void countStep() {
        stepsHere++;
    }

    public void next(RandomGenerator random) {
        boolean forced = (settings.maxSceneRepeatEpisodes() > 0 && episodesHere >= settings.maxSceneRepeatEpisodes())
                || (settings.maxSceneRepeatSteps() > 0 && stepsHere >= stepLimit);
        boolean grouped = settings.groupByScene() || !settings.shuffle();
        int before = current;
        if (forced) {
            deferred[current] = ++switches;
            drawStepLimit(random);
        }
        if (forced || !grouped || current == NONE || left[current] == 0) current = chooseScene(random);
        if (!grouped) Arrays.fill(deferred, 0);
        if (forced || current != before) {
            episodesHere = 0;
            stepsHere = 0;
        }
        episodesHere++;
        int count = episodes.count(scene());
        int place = quotas[current] - left[current]--;
        if (settings.shuffle()) place = Shuffle.at(place, quotas[current], passKey + current);
        index = quotas[current] == count ? place : Shuffle.at(place, count, sampleKey + current);
    }

    private int chooseScene(RandomGenerator random) {
        int first = NONE;
        for (int place = 0; place < hand.length; place++) {
            if (left[place] > 0 && (first == NONE || deferred[place] < deferred[first])) first = place;
        }
        if (first != NONE) return deferred[first] == 0 && settings.shuffle() ? drawScene(random) : first;
        System.arraycopy(quotas, 0, left, 0, left.length);
        Arrays.fill(deferred, 0);
        passKey = random.nextLong();
        return chooseScene(random);
    }

    /** The scene of a random one of the episodes that are to come, and have not been sent to the back. */
    private int drawScene(RandomGenerator random) {
        long all = 0;
        for (int place = 0; place < hand.length; place++) all += deferred[place] == 0 ? left[place] : 0;
        long drawn = random.nextLong(all);
        for (int place = 0; ; place++) {
            drawn -= deferred[place] == 0 ? left[place] : 0;
            if (drawn < 0) return place;
        }
    }

    private void drawStepLimit(RandomGenerator random) {
        long spread = (long) (Math.max(0, settings.maxSceneRepeatSteps()) * settings.stepRepetitionRange());
        stepLimit = settings.maxSceneRepeatSteps() + random.nextLong(-spread, spread + 1);
    }

    public void save(DataOutput out) throws IOException {
        out.writeInt(hand.length);
        for (int scene : hand) out.writeInt(scene);
        for (int place = 0; place < hand.length; place++) {
            out.writeInt(quotas[place]);
            out.writeInt(left[place]);
            out.writeLong(deferred[place]);
        }
        for (long value :
                new long[] {sampleKey, passKey, switches, current, index, episodesHere, stepsHere, stepLimit}) {
            out.writeLong(value);
        }
    }

    public static EpisodeOrder load(OrderSettings settings, Episodes episodes, DataInput in) throws IOException {
        int[] hand = new int[in.readInt()];
        for (int place = 0; place < hand.length; place++) hand[place] = in.readInt();
        var order = new EpisodeOrder(settings, episodes, hand);
        for (int place = 0; place < hand.length; place++) {
            order.quotas[place] = in.readInt();
            order.left[place] = in.readInt();
            order.deferred[place] = in.readLong();
        }
        order.sampleKey = in.readLong();
        order.passKey = in.readLong();
        order.switches = in.readLong();
        order.current = (int) in.readLong();
        order.index = (int) in.readLong();
        order.episodesHere = in.readLong();
        order.stepsHere = in.readLong();
        order.stepLimit = in.readLong();
        return order;
    }
}
