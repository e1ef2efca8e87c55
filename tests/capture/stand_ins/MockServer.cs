using System;
using System.IO;
using System.Net.Sockets;
using System.Text;
using System.Text.RegularExpressions;

// Talks to ../mock_server.py, whose replies are regular enough to be read by patterns.
internal static class MockServer
{
    private static readonly Uri Url = new Uri(Environment.GetEnvironmentVariable("MOCK_URL"));

    public static string Send(string path, string body = "")
    {
        using (var client = new TcpClient(Url.Host, Url.Port))
        {
            byte[] request = Encoding.ASCII.GetBytes($"POST {path} HTTP/1.0\r\nContent-Length: {body.Length}\r\n\r\n{body}");
            client.GetStream().Write(request, 0, request.Length);
            return new StreamReader(client.GetStream()).ReadToEnd();
        }
    }

    public static string StartSession() => Text(Send("/session"), "sessionId");

    public static string Text(string reply, string key)
    {
        Match match = Regex.Match(reply, $@"""{key}"": ""((?:[^""\\]+|\\.)*)""");
        return match.Success ? Regex.Unescape(match.Groups[1].Value) : null;
    }
}
