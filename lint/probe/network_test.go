package probe_test

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"log"
	"net/http/httptest"
	"testing"

	"github.com/youmark/pkcs8"

	"mcplint/lint/probe"
	"mcplint/lint/probe/probetest"
)

func withSettingsEnv(entry, env object, files string) setup {
	return setup{entry: entry, archive: files + "-- .claude/settings.json --\n" + encode(object{"env": env}) + "\n"}
}

func pemFile(name, kind string, data []byte) string {
	return "-- " + name + " --\n" + string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: data}))
}

func TestCertificates(t *testing.T) {
	t.Parallel()
	start := func(clients tls.ClientAuthType) (*httptest.Server, object) {
		server := httptest.NewUnstartedServer(probetest.Handler(probetest.Script{}))
		server.TLS, server.Config.ErrorLog = &tls.Config{ClientAuth: clients}, log.New(io.Discard, "", 0)
		server.StartTLS()
		t.Cleanup(server.Close)
		return server, object{"type": "http", "url": server.URL}
	}
	server, open := start(tls.NoClientCert)
	_, strict := start(tls.RequireAnyClientCert)
	key := server.TLS.Certificates[0].PrivateKey
	plain, _ := x509.MarshalPKCS8PrivateKey(key)
	locked, _ := pkcs8.MarshalPrivateKey(key, []byte("word"), nil)
	files := pemFile("cert.pem", "CERTIFICATE", server.Certificate().Raw) + pemFile("plain.pem", "PRIVATE KEY", plain) +
		pemFile("locked.pem", "ENCRYPTED PRIVATE KEY", locked)
	client := func(key, passphrase string) object {
		return object{
			"NODE_EXTRA_CA_CERTS": "cert.pem", "CLAUDE_CODE_CLIENT_CERT": "cert.pem",
			"CLAUDE_CODE_CLIENT_KEY": key, "CLAUDE_CODE_CLIENT_KEY_PASSPHRASE": passphrase,
		}
	}
	for _, test := range []struct {
		entry, env object
		failure    string
	}{
		{open, object{}, "name its authority's certificate in NODE_EXTRA_CA_CERTS"},
		{open, object{"NODE_EXTRA_CA_CERTS": "absent.pem"}, "NODE_EXTRA_CA_CERTS cannot be read"},
		{open, object{"NODE_EXTRA_CA_CERTS": "cert.pem"}, ""},
		{open, object{"NODE_TLS_REJECT_UNAUTHORIZED": "0"}, ""},
		{open, client("absent.pem", ""), ""},
		{strict, client("plain.pem", ""), ""},
		{strict, client("locked.pem", "word"), ""},
		{strict, client("locked.pem", "wrong"), "the client certificate cannot be used"},
	} {
		if result := withSettingsEnv(test.entry, test.env, files).probe(t); test.failure == "" {
			result.expect(t, probe.Connected, "", "")
		} else {
			result.expect(t, probe.Failed, "error server-unreachable", test.failure)
		}
	}
}

// The server itself refuses, and the proxy answers in its place.
func TestProxy(t *testing.T) {
	t.Parallel()
	entry, proxy := newWebServer(t, "401").entry("http"), newWebServer(t, "none").URL
	for _, test := range []struct {
		env     object
		proxied bool
	}{
		{object{"HTTP_PROXY": proxy}, true},
		{object{"ALL_PROXY": proxy}, true},
		{object{"HTTPS_PROXY": proxy, "HTTP_PROXY": newWebServer(t, "403").URL}, true},
		{object{"HTTP_PROXY": proxy, "NO_PROXY": "localhost,127.0.0.1:1,27.0.0.1"}, true},
		{object{"HTTP_PROXY": proxy, "NO_PROXY": "a.test 127.0.0.1"}, false},
		{object{"HTTP_PROXY": proxy, "NO_PROXY": "127.0.0.0/8"}, false},
		{object{"HTTP_PROXY": proxy, "NO_PROXY": "*"}, false},
	} {
		if status := withSettingsEnv(entry, test.env, "").probe(t).Status; (status == probe.Connected) != test.proxied {
			t.Errorf("with %v the server is %s", test.env, status)
		}
	}
	withSettingsEnv(entry, object{"HTTP_PROXY": "127.0.0.1:1"}, "").probe(t).
		expect(t, probe.Failed, "error server-unreachable", "HTTP_PROXY is not a URL")
}
