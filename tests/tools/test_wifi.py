"""How simon-wifi reads simon-wifi.txt. The VM's tests join real networks with it."""

from harness import BIN, SOURCE, Case, run, settings

RELEASED = ("[connection]\nid=simon\ntype=wifi\n\n[wifi]\nssid=Hall\n\n"
            "[wifi-security]\nkey-mgmt=wpa-psk\npsk=hunter2hunter2\n")


class Wifi(Case):
    def read(self, text, encoding="utf-8"):
        file = self.folder() / "simon-wifi.txt"
        file.write_bytes(text.encode(encoding))
        return run(BIN / "simon-wifi", "--print", file)

    def profile(self, *file):
        result = self.read(*file)
        self.assertEqual(result.returncode, 0, result.stderr)
        return settings(result.stdout, r"\[(.*)\]", r"(.*?)=(.*)")

    def test_a_name_and_a_password_mean_what_was_typed(self):
        for typed, escaped in [(r"back\slash", r"back\\slash"), ("trailing  ", "trailing"),
                               ('"two words"', r"two\swords"), ("a1" * 32, "a1" * 32),
                               ("a#b;c\u2019defg",) * 2, ('" spaces "', r"\sspaces\s")]:
            for encoding in "utf-8-sig", "utf-16", "cp1252":
                profile = self.profile(f"Name = Caf\u00e9 \r\nPassword = {typed}\r\n", encoding)
                self.assertEqual(profile["wifi", "ssid"], "67;97;102;195;169;")
                self.assertEqual(profile["wifi-security", "psk"], escaped)

    def test_with_no_password_the_network_is_open(self):
        for text in "name = Hall", "name = Hall\npassword =", RELEASED.replace("hunter2", ""):
            self.assertNotIn("wifi-security", {section for section, _ in self.profile(text)})

    def test_the_released_file_works_and_so_does_a_fixed_address(self):
        self.assertEqual(self.profile(RELEASED),
                         self.profile("name = Hall\npassword = hunter2hunter2"))
        profile = self.profile(RELEASED + "[ipv4]\nmethod=manual\naddress1=192.0.2.7/24\n")
        self.assertEqual(profile["ipv4", "address1"], "192.0.2.7/24")

    def test_a_mistake_is_explained_and_the_password_is_never_quoted(self):
        for text, words in [
            ((SOURCE / "image/simon-wifi.txt").read_text(), ":3: the network has no name"),
            ("name = Hall\npassword = hunter2", ":2: a Wi-Fi password has 8 to 63"),
            ("name = Hall\npassword = " + "hunter22" * 8, ":2: a Wi-Fi password has 8 to 63"),
            ("name = Hall\npasword hunter2=", ":2: this setting is not known"),
            ("name = Hall\nhunter2", ":2: the line is not a setting"),
            ("name = Hall\nssid = Shop", ":2: line 1 has this setting"),
            ("name = " + "n" * 33, ":1: a network's name has at most 32"),
            ("{\\rtf1 name = Hall}", "rich text"),
        ]:
            result = self.read(text)
            self.assertEqual((result.returncode, result.stdout), (78, ""))
            self.assertIn(words, result.stderr)
            self.assertNotIn("hunter2", result.stderr)
