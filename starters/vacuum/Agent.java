// A vacuum agent. It wanders, cleans what it finds, and retraces its steps while it still can get home.
// To do better: keep a map, head for places not yet seen, and take the shortest way back.
import java.util.*;

public class Agent {
    static final Map<String, String> BACK = Map.of("N", "S", "E", "W", "S", "N", "W", "E");

    final Random random;
    final int maxBattery;
    final Deque<String> wayHome = new ArrayDeque<>();
    int stepsLeft;

    Agent(Map<String, String> start) {
        random = new Random(Long.parseLong(start.get("seed")));
        maxBattery = Integer.parseInt(start.get("max_battery"));
        stepsLeft = Integer.parseInt(start.get("max_steps"));
    }

    /** `see` is like {walls=NW, dirt=3, battery=20}. Returns N, E, S, W, s (stay) or F (finish). */
    String act(Map<String, String> see) {
        int steps = stepsLeft--;
        int battery = Integer.parseInt(see.get("battery"));
        List<String> openSides = new ArrayList<>(List.of("N", "E", "S", "W"));
        openSides.removeIf(see.get("walls")::contains);
        if (wayHome.isEmpty()) { // On the dock, where staying charges.
            int usefulCharge = Math.min(maxBattery, steps);
            if (usefulCharge < 3 || openSides.isEmpty()) return "F";
            if (battery < usefulCharge) return "s";
        } else if (Math.min(battery, steps) < wayHome.size() + 2) {
            return wayHome.pop();
        }
        if (Integer.parseInt(see.get("dirt")) > 0) return "s";
        String move = openSides.get(random.nextInt(openSides.size()));
        wayHome.push(BACK.get(move));
        return move;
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
