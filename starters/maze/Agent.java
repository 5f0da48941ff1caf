// A maze agent. It counts its own moves, and always walks to the neighbour that it has visited least.
// To do better: the maze wraps at its borders, so it may be walking in circles. The answer "B" drops a
// bookmark, and `bookmark=N` tells you when you step on the Nth again.
import java.util.*;

public class Agent {
    static final String[] MOVES = {"U", "R", "D", "L"};
    static final int[][] OFFSETS = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};
    static final int WALL = Integer.MAX_VALUE;

    final Random random;
    final Map<List<Integer>, Integer> visits = new HashMap<>(); // By (row, column), counted from the start.
    List<Integer> here = List.of(0, 0);
    List<Integer> target = here;

    Agent(Map<String, String> start) {
        random = new Random(Long.parseLong(start.get("seed")));
    }

    /** `see` is like {wall=0, bookmark=0}. Returns U, R, D, L or B. */
    String act(Map<String, String> see) {
        if (see.get("wall").equals("1")) visits.put(target, WALL);
        else here = target;
        visits.merge(here, 1, Integer::sum);
        String best = null;
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < 4; i++) {
            List<Integer> next = List.of(here.get(0) + OFFSETS[i][0], here.get(1) + OFFSETS[i][1]);
            double cost = visits.getOrDefault(next, 0) + random.nextDouble();
            if (cost < least) {
                least = cost;
                best = MOVES[i];
                target = next;
            }
        }
        return best;
    }

    // Standard output is for answers, each flushed. Print anything else to System.err.
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        Agent agent = null;
        while (input.hasNextLine()) {
            String[] words = input.nextLine().split(" ");
            Map<String, String> values = new HashMap<>();
            for (int i = 1; i < words.length; i++) {
                String[] pair = words[i].split("=");
                values.put(pair[0], pair[1]);
            }
            if (words[0].equals("start")) agent = new Agent(values);
            if (words[0].equals("see")) {
                System.out.println(agent.act(values));
                System.out.flush();
            }
        }
    }
}
