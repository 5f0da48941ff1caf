// A dungeon agent. It takes the exit that it has used least. If that is new and the smell is pungent, it shoots first.
// To do better: keep a map, and use the smells to work out where the Otyughs cannot be.
import java.util.*;

public class Agent {
    static final Map<String, String> BACK = Map.of("n", "s", "e", "w", "s", "n", "w", "e");
    final Map<List<String>, Integer> uses = new HashMap<>(); // By (row, column, exit).
    String cameBy;

    /** `start` has the dungeon's settings, and a seed for your own random choices. */
    Agent(Map<String, String> start) {}

    /**
     * `see` holds event, row, col, exits, smell, quiver, arrows, diamonds, rubies and sapphires.
     * Returns a move like "m n", "p" to pick, a shot like "s n 1", or "q" to quit.
     */
    String act(Map<String, String> see) {
        String row = see.get("row");
        String col = see.get("col");
        if (Set.of("moved", "escaped").contains(see.get("event"))) uses.merge(List.of(row, col, cameBy), 1, Integer::sum);
        if (!see.get("arrows").equals("0") || !see.get("diamonds").equals("0")) return "p";
        List<String> exits = List.of(see.get("exits").toLowerCase().split(""));
        String side = Collections.min(exits, Comparator.comparing(s -> uses.getOrDefault(List.of(row, col, s), 0)));
        boolean risky = see.get("smell").equals("pungent") && !uses.containsKey(List.of(row, col, side));
        // It takes two hits to kill.
        boolean clear = Set.of("miss", "killed").contains(see.get("event"));
        if (risky && !see.get("quiver").equals("0") && !clear) return "s " + side + " 1";
        uses.merge(List.of(row, col, side), 1, Integer::sum);
        cameBy = BACK.get(side);
        return "m " + side;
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
