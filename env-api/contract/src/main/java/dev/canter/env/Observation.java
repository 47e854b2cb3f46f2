package dev.canter.env;

/**
 * Where one row writes its observation, a whole group at a time. Values are copied at once, so arrays may be reused.
 */
public interface Observation {
    /** Writes the only group, not counting an action mask. */
    void put(float... values);

    void put(String group, float... values);

    void put(String group, byte[] values);

    void put(String group, int[] values);

    /** Writes which options are legal, those of each discrete decision after those of the one before. */
    void mask(boolean... legal);
}
