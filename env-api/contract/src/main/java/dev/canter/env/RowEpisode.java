package dev.canter.env;

import dev.canter.common.RandomStream;
import dev.canter.common.RandomStream.Purpose;

/** A row's identity and its random stream, as resets see them. */
final class RowEpisode implements Episode {
    static final long UNNUMBERED = -1;

    private final int index;
    private final int globalRow;
    private final long seed;
    private final RandomStream random;
    private final ResetInfo info;
    private long number = UNNUMBERED;

    RowEpisode(Shard shard, int index, ResetInfo info) {
        this.index = index;
        this.info = info;
        globalRow = shard.firstRow() + index;
        seed = shard.options().seed();
        random = new RandomStream(seed, Purpose.ENVIRONMENT, globalRow);
    }

    @Override
    public RandomStream random() {
        return random;
    }

    @Override
    public int row() {
        return globalRow;
    }

    @Override
    public boolean hasNumber() {
        return number != UNNUMBERED;
    }

    @Override
    public long number() {
        if (!hasNumber()) throw new IllegalStateException("this reset asks for no episode; check hasNumber() first");
        return number;
    }

    @Override
    public void info(String name, double... values) {
        info.put(name, index, values);
    }

    /** A numbered episode has a stream of its own, which no row's history affects. */
    void begin(long episode) {
        number = episode;
        if (hasNumber()) random.reseed(seed, Purpose.EPISODE, episode, 0);
    }

    /** Moves to a stream that the run has not used before {@code stepCounter}. */
    void restartStream(long stepCounter) {
        random.reseed(seed, Purpose.ENVIRONMENT, globalRow, stepCounter);
    }

    /** A count below {@code limit}, from a separate stream so that staggering does not alter the episodes. */
    int headStart(int limit, long stepCounter) {
        RandomStream stagger = new RandomStream(seed, Purpose.STAGGER, globalRow);
        stagger.reseed(seed, Purpose.STAGGER, globalRow, stepCounter);
        return stagger.nextInt(limit);
    }
}
