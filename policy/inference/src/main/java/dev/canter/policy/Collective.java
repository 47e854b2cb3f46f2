package dev.canter.policy;

/**
 * Sums arrays over the ranks (processes) of a distributed run: an all-reduce. All ranks must make the same calls in the
 * same order, and all get the same bits back.
 */
public interface Collective {
    /** A run of one rank. */
    Collective LOCAL = new Collective() {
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
    };

    /** The number of this rank, counted from 0. */
    int rank();

    /** The number of ranks. */
    int size();

    /** Replaces each value with its sum over all ranks. */
    void sum(float[] values);

    /** Replaces each value with its sum over all ranks. */
    void sum(double[] values);
}
