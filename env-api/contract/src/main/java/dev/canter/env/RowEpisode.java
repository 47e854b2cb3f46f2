package dev.canter.env;

import dev.canter.common.RandomStream;
import dev.canter.common.RandomStream.Purpose;

/** The {@link Episode} of one row. It is reused for all of the row's episodes, and owns its random stream. */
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

    /** Begins an episode. A numbered one gets its own random stream, so that it is the same in every row. */
    void begin(long episode) {
        number = episode;
        if (hasNumber()) random.reseed(seed, Purpose.EPISODE, episode, 0);
    }

    /** For a resume that cannot load its episodes: switches to a stream that the run has not used yet. */
    void restartStream(long stepCounter) {
        random.reseed(seed, Purpose.ENVIRONMENT, globalRow, stepCounter);
    }

    /** A random step count below {@code limit}. It has its own stream, so that staggering leaves episodes alone. */
    int staggeredStart(int limit, long stepCounter) {
        RandomStream stagger = new RandomStream(seed, Purpose.STAGGER, globalRow);
        stagger.reseed(seed, Purpose.STAGGER, globalRow, stepCounter);
        return stagger.nextInt(limit);
    }
}
