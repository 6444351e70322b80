#set document(title: "She go home")
#let becuase = "My brother work in a bank."

= Introduction <she-go>

My brother _⟦work|works⟧_ in a // My brother work in a bank.
#link("https://example.com/becuase")[bank].#footnote[He ⟦have|has⟧ two dogs.]
We stayed at home ⟦becuase|because⟧ it was *raining*.

- My sister ⟦live|lives⟧ in a small town.
- The answer is $"she" dot "go"$.

```sh
echo "My brother work in a bank."
```
