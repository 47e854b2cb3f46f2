package dev.canter.trainer.ranks;

import dev.canter.transport.ranks.Deadlines;
import dev.canter.transport.ranks.RankFailure;
import dev.canter.transport.ranks.RankGroup;
import java.util.List;
import java.util.function.Consumer;

/** The group of a process that trains alone. */
final class Solo implements RankGroup {
    @Override
    public int rank() {
        return 0;
    }

    @Override
    public int size() {
        return 1;
    }

    @Override
    public void sum(float[] values) {}

    @Override
    public void sum(double[] values) {}

    @Override
    public byte[] broadcast(byte[] bytes) {
        return bytes;
    }

    @Override
    public List<byte[]> gather(byte[] bytes) {
        return List.of(bytes);
    }

    @Override
    public void beginRace(int quorum) {}

    @Override
    public void finishRace() {}

    @Override
    public boolean raceIsDecided() {
        return false;
    }

    @Override
    public void setDeadlines(Deadlines deadlines) {}

    @Override
    public void onFailure(Consumer<RankFailure> listener) {}

    @Override
    public void abort(String reason) {}

    @Override
    public void close() {}
}
