// Usage: KEY URL BODY [URL BODY ...]. Prints each reply.
const [key, ...requests] = process.argv.slice(2);
while (requests.length) {
  const [url, body] = requests.splice(0, 2);
  const headers = { Authorization: `Bearer ${key}` };
  const reply = await fetch(url, { method: "PUT", headers, body });
  console.log(await reply.text());
}
