import java.io.ByteArrayInputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;

/** Usage: KEY URL BODY [URL BODY ...]. Prints each reply. Every second body is sent in chunks. */
public class Put {
    public static void main(String[] arguments) throws Exception {
        var client = HttpClient.newHttpClient();
        for (int at = 1; at < arguments.length; at += 2) {
            var bytes = arguments[at + 1].getBytes();
            var body = at % 4 == 1
                    ? BodyPublishers.ofByteArray(bytes)
                    : BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(bytes));
            var request = HttpRequest.newBuilder(URI.create(arguments[at]))
                    .header("Authorization", "Bearer " + arguments[0])
                    .PUT(body)
                    .build();
            System.out.println(client.send(request, BodyHandlers.ofString()).body());
        }
    }
}
