package dev.canter.policy.pretrained;

import java.util.ArrayList;
import java.util.List;

/** Rearranges the inputs of a layer, which are the second dimension of its weights. */
final class Columns {
    /**
     * Adjacent inputs of the network's layer.
     *
     * @param rank orders the blocks as the file has them
     * @param width how many inputs the file has for it
     * @param padding how many more the network has, which get no weight
     * @param factor what the file's weights are multiplied by
     */
    record Block(int rank, int width, int padding, double factor) {
        Block(int rank, int width) {
            this(rank, width, 0, 1);
        }

        Block ranked(int newRank) {
            return new Block(newRank, width, padding, factor);
        }
    }

    private final List<Block> blocks;

    /** The blocks come in the network's order, and no two have one rank. */
    Columns(List<Block> blocks) {
        this.blocks = blocks;
    }

    /** The file's shape for a parameter of this one. */
    List<Integer> sourceShape(List<Integer> shape) {
        List<Integer> source = new ArrayList<>(shape);
        source.set(1, blocks.stream().mapToInt(Block::width).sum());
        return source;
    }

    /** Takes {@code rows} rows that each hold the file's inputs. */
    double[] apply(double[] source, int rows) {
        int width = blocks.stream().mapToInt(Block::width).sum();
        int wider = width + blocks.stream().mapToInt(Block::padding).sum();
        int window = source.length / rows / width;
        double[] result = new double[rows * wider * window];
        int column = 0;
        for (Block block : blocks) {
            int start = blocks.stream()
                    .filter(other -> other.rank() < block.rank())
                    .mapToInt(Block::width)
                    .sum();
            for (int row = 0; row < rows; row++) {
                int from = (row * width + start) * window;
                int to = (row * wider + column) * window;
                for (int i = 0; i < block.width() * window; i++) result[to + i] = source[from + i] * block.factor();
            }
            column += block.width() + block.padding();
        }
        return result;
    }
}
