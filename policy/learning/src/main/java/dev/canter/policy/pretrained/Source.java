package dev.canter.policy.pretrained;

import dev.canter.policy.layer.ParameterSpec;
import dev.canter.policy.spec.TowerSpec;
import java.util.List;

/** Knows where one kind of file keeps each part of a network, and moves the parts through its {@link Transfer}. */
interface Source {
    Transfer transfer();

    /** The groups that the file's network reads as angles. */
    List<String> angles();

    /** Whether the file has an encoder that was trained on these very images. */
    boolean hasEncoder(Encoder encoder);

    /** With the statistics of its images. */
    void takeEncoder(TowerSpec tower, Encoder encoder);

    /** All between the image encoders and the heads, with the statistics of the vectors. */
    void takeTrunk(TowerSpec tower);

    void takeActionHead(List<ParameterSpec> parameters);

    void takeValueHead(List<ParameterSpec> parameters);

    void takeSpread(ParameterSpec spread);

    boolean belongsToCritic(String tensor);
}
