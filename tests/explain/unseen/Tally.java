// Several small jobs on a list of numbers. cases.txt has edits of it.
import java.io.*;
import java.util.*;

class Main {
  static int[] readNumbers() throws IOException {
    StreamTokenizer in = new StreamTokenizer(new BufferedInputStream(System.in));
    in.nextToken(); int[] numbers = new int[(int) in.nval];
    for (int i = 0; i < numbers.length; i++) {
      in.nextToken(); numbers[i] = (int) in.nval;
    }
    return numbers;
  }

  static long countRepeats(int[] numbers) {
    Collection<Integer> known = new HashSet<>();
    for (int i = 0; i < 5000; i++) known.add(numbers[i]);
    long repeats = 0;
    for (int number : numbers) {
      if (known.contains(number)) repeats++;
    }
    return repeats;
  }

  static long windows(int[] numbers) {
    long total = 0;
    for (int i = 0; i + 4000 < numbers.length; i++) {
      total += numbers[i + i % 4000] % 7;
    }
    return total;
  }

  public static void main(String[] arguments) throws IOException {
    int[] numbers = readNumbers();
    PrintWriter out = new PrintWriter(new BufferedOutputStream(System.out));
    out.println(countRepeats(numbers) + " " + windows(numbers));
    for (int number : numbers) {
      out.println(number % 10);
    }
    out.flush();
  }
}
