package dev.canter.env;

/** Where one row writes its observation, a whole group at a time. Values are copied, so arrays may be reused. */
public interface Observation {
    /** Writes the only group, not counting an action mask. */
    void put(float... values);

    void put(String group, float... values);

    void put(String group, byte[] values);

    void put(String group, int[] values);

    /** Writes which options are legal: one flag for each option of the first discrete decision, then the next. */
    void mask(boolean... legal);
}
