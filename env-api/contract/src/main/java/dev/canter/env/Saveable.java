package dev.canter.env;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** An {@link Env} that can be stopped and continued exactly. Its random stream and counters are saved for it. */
public interface Saveable {
    /** Writes everything that later steps depend on. */
    void save(DataOutput out) throws IOException;

    /** Reads all that {@link #save} wrote. The environment has been reset at least once. */
    void load(DataInput in) throws IOException;
}
